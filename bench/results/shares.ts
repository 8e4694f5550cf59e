// Checks the shares of E-SINDy runs that end exact, which take many seeds. It throws if one fails.
import assert from 'node:assert/strict';
import { study } from '../../src/engine/study/study.ts';
import { OPENING_LINK, OPENING_SUCCESS_SHARE } from '../../src/state/opening.ts';
import type { Part } from '../figures/part.ts';

export const shares: Part = () => {
  const settings = { ...OPENING_LINK.settings, seed: 1 };
  const [committee, random] = study({ settings, samplers: ['committee', 'random'], repeats: 300 }).arms;
  const { value, low, high } = committee.exact;
  assert(
    low < OPENING_SUCCESS_SHARE && OPENING_SUCCESS_SHARE < high,
    `The opening page's share is not in ${low} to ${high}.`,
  );
  assert(value > 0.4 && value > random.exact.value + 0.1, 'On Lorenz the committee has lost its lead.');

  const [burgers] = study({
    settings: { system: 'burgers', method: 'e-sindy', seed: 501 },
    repeats: 10,
  }).arms;
  assert(burgers.exact.value >= 0.9, 'Burgers is no longer found reliably.');

  console.log('Checked the shares of E-SINDy on Lorenz and Burgers.');
  return {};
};
