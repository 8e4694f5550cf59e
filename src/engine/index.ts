// The published library.
export { InputError, isInputError } from './errors.ts';
export { createExperiment, run, runRounds } from './experiment/run.ts';
export { trajectoryLearner, type TrajectoryLearner } from './experiment/trajectories/learner.ts';
export type * from './experiment/types.ts';
export type { Estimate, Trajectory, Verdict } from './fitting/types.ts';
export { LIMITS } from './limits.ts';
export { decodeLink, encodeLink } from './link/codec.ts';
export type { Link } from './link/types.ts';
export { type Library, polynomialLibrary, termNames } from './model/library.ts';
export type { Intervals, Model, ModelSpace } from './model/model.ts';
export { resolveSettings } from './settings/resolve.ts';
export { SETTINGS } from './settings/schema.ts';
export type { Settings, SettingsInput } from './settings/types.ts';
export { SYSTEMS } from './systems/index.ts';
export { parseSystem } from './systems/typed/system.ts';
