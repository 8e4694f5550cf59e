import './compare.css';
import { useMemo } from 'react';
import { isInputError } from '../../engine/errors.ts';
import type { Link } from '../../engine/link/types.ts';
import { hasLists, planStudy, studyOfLink } from '../../engine/study/plan.ts';
import type { StudyInput, StudyPlan } from '../../engine/study/types.ts';
import { updateLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { useStudy } from '../../state/study.ts';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { draftOf, NO_STUDY } from './editStudy.ts';
import { QuestionLinks } from './QuestionLinks.tsx';
import { QUESTIONS } from './questions.ts';
import { Results } from '../study/Results.tsx';
import { StudyControls } from './StudyControls.tsx';

/** The value, or the reason that the user's input gives none. */
function attempt<Value>(make: () => Value): Value | string {
  try {
    return make();
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

function withOpeningStudy(link: Link): Link {
  const isBare = Object.keys(link.settings).length === 0 && !hasLists(link);
  return isBare ? { ...link, ...QUESTIONS[0].study, chart: link.chart ?? QUESTIONS[0].study.chart } : link;
}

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
    running === plan && digest?.summary.finishedRuns === digest?.summary.plannedRuns
      ? digest?.summary.fingerprint
      : undefined,
  );
  useShare(useMemo(() => ({ link: () => ({ ...link, fingerprint }) }), [link, fingerprint]));

  const controls = (
    <StudyControls
      draft={draftOf(typeof study === 'string' ? link : study)}
      onChange={(draft) => updateLink({ ...link, ...NO_STUDY, ...draft })}
    />
  );
  return (
    <div className="compare">
      <Workbench sidebar={controls}>
        <QuestionLinks link={link} />
        {typeof plan === 'string' ? (
          <Notice tone="bad">{plan}</Notice>
        ) : (
          <Results
            plan={plan}
            link={link}
            onChart={(chart) => updateLink({ ...link, chart }, { replace: true })}
          />
        )}
      </Workbench>
    </div>
  );
}
