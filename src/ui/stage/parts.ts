import type { Panels } from './panels.ts';
import type { StageState } from './useStage.ts';

/** What the stage gives each of its parts. */
export interface PartProps {
  stage: StageState;
  panels: Panels;
  onPanels: (patch: Partial<Panels>) => void;
  hideTruth: boolean;
}
