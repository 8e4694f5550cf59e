// The published library. docs/library.md describes it.
export {
  createExperiment,
  decodeLink,
  encodeLink,
  exportModel,
  printModel,
  readModel,
  resolveSettings,
  run,
  runRounds,
  study,
} from './checked.ts';
export { type EnsembleOptions, type EnsembleResult, fitEnsembleData } from './data/ensemble.ts';
export { fitData } from './data/fit.ts';
export { NearMiss, type TypedModel } from './data/model/read.ts';
export { holdOutRuns, predictData } from './data/predict.ts';
export { suggestStarts } from './data/suggest.ts';
export type * from './data/types.ts';
export { InputError, isInputError } from './errors.ts';
export { EquationError } from './expression/syntax.ts';
export { fitField } from './fields/fit.ts';
export { readField } from './fields/read/index.ts';
export type * from './fields/types.ts';
export type * from './simulation/types.ts';
export type { ExportFormat } from './report/export/index.ts';
export type { Exportable, Simulation } from './report/export/types.ts';
export { LIMITS } from './limits.ts';
export type { Link } from './link/types.ts';
export type { Interval, Intervals, Model, ModelSpace, Parameter } from './library/model.ts';
export { SETTINGS } from './settings/schema.ts';
export type { Settings, SettingsInput } from './settings/types.ts';
export type { ArmSummary, Comparison, StudyInput, StudySummary } from './study/types.ts';
export { SYSTEMS } from './simulation/systems/index.ts';
export { openTable } from './tables/open.ts';
export { readTables } from './tables/read.ts';
export type { ArrayFile, Reading, ReadOptions, TableSource, TableText, Workbook } from './tables/types.ts';
