import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import type { Objection } from '../types.ts';
import { blowsUp, decisiveConstant } from './longRun.ts';
import { drifts, slowError } from './noise.ts';
import { otherLaw, piled } from './otherLaws.ts';
import { halved, imprecise, mirrored, unbounded, undetermined, unseen } from './precision.ts';

type Check = (analysis: Analysis) => Objection | undefined;

const firstOf =
  (checks: Check[]): Check =>
  (analysis) =>
    checks.reduce<Objection | undefined>((found, check) => found ?? check(analysis), undefined);

/** These say more than a close rival does. */
export const firstObjection = firstOf([undetermined, mirrored, unbounded]);

/** What a fit to trajectories must still get past, once its terms lead their rivals. The cheapest come first. */
export const lastObjection = firstOf([
  drifts,
  slowError,
  piled,
  halved,
  unseen,
  imprecise,
  blowsUp,
  decisiveConstant,
  otherLaw,
]);
