import { useState } from 'react';
import type { Link } from '../../../engine/link/types.ts';
import type { StudyPlan } from '../../../engine/study/types.ts';
import { Results } from '../../study/Results.tsx';

export function StudyDisplay({ link, plan }: { link: Link; plan: StudyPlan }) {
  const [shown, setShown] = useState<Partial<Link>>({});
  return (
    <Results plan={plan} link={{ ...link, ...shown }} onShow={(patch) => setShown({ ...shown, ...patch })} />
  );
}
