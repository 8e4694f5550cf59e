import './compare.css';
import { useMemo } from 'react';
import { attempt } from '../../engine/errors.ts';
import { planStudy, studyOfLink, withOpeningStudy } from '../../engine/study/plan.ts';
import type { StudyInput, StudyPlan } from '../../engine/study/types.ts';
import { showInLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { useStudy } from '../../state/study.ts';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { draftOf } from './editStudy.ts';
import { QuestionLinks } from './QuestionLinks.tsx';
import { Results } from '../study/Results.tsx';
import { StudyControls } from './StudyControls.tsx';

export default function CompareView() {
  const given = useLink((state) => state.link);
  const link = useMemo(() => withOpeningStudy(given), [given]);
  const study = attempt(() => studyOfLink(link));
  // The plan is the study's identity. It must outlive changes to the rest of the link, such as the chart.
  const key = JSON.stringify(study);
  const plan = useMemo((): StudyPlan | string => {
    const input: StudyInput | string = JSON.parse(key);
    return typeof input === 'string' ? input : attempt(() => planStudy(input));
  }, [key]);

  const fingerprint = useStudy(({ plan: running, digest }) =>
    typeof plan !== 'string' &&
    running?.arms === plan.arms &&
    digest?.summary.finishedRuns === digest?.summary.plannedRuns
      ? digest?.summary.fingerprint
      : undefined,
  );
  useShare(useMemo(() => ({ link: () => ({ ...link, fingerprint }) }), [link, fingerprint]));

  const controls = (
    <StudyControls
      draft={draftOf(typeof study === 'string' ? link : study)}
      plan={typeof plan === 'string' ? undefined : plan}
    />
  );
  return (
    <div className="compare">
      <Workbench sidebar={controls}>
        <QuestionLinks link={link} />
        {typeof plan === 'string' ? (
          <Notice tone="bad">{plan}</Notice>
        ) : (
          <Results plan={plan} link={link} onShow={showInLink} />
        )}
      </Workbench>
    </div>
  );
}
