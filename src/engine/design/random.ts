import type { Random } from '../numerics/random.ts';
import type { Sampler } from './types.ts';

function randomScores(count: number, stream: Random): Float64Array {
  const scores = new Float64Array(count);
  for (let i = 0; i < count; i++) scores[i] = stream.uniform();
  return scores;
}

export const random: Sampler = {
  trajectories: {
    score: (starts, context) => randomScores(starts.length / context.box.length, context.random),
  },
  fields: { score: (sites, context) => randomScores(sites.length, context.random) },
};
