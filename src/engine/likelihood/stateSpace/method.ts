import type { Method } from '../../verdict/estimate.ts';
import { fieldLikelihood } from './fields.ts';
import { trajectoryLikelihood } from './trajectories.ts';

export const likelihood: Method = { trajectories: trajectoryLikelihood, field: fieldLikelihood };
