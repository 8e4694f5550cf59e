import type { SettingsInput } from '../../engine/settings/types.ts';
import type { StudyInput } from '../../engine/study/types.ts';

export type FitPart = 'points' | 'rates' | 'library' | 'passes' | 'sweep';
export type RecordingPart = 'rows' | 'solver' | 'path' | 'findings';

type Kinds =
  // The true system and the library, with no results.
  | { kind: 'setup' }
  // Explore's stage. With a round it opens paused there, and without one it plays to the budget.
  | { kind: 'run'; round?: number; chart?: string }
  | { kind: 'fit'; round: number; parts: FitPart[] }
  | { kind: 'study'; lists: Omit<StudyInput, 'settings'> & { repeats: number }; chart: string }
  | { kind: 'recording'; parts: RecordingPart[] };

/** What the live app shows beside a step. Each is a part of one of the full views. */
export type Display = Kinds & { settings: SettingsInput };

/** What a claim can be about. tests/lessons/measures.ts says how each is worked out. */
export type Measure =
  | 'exact'
  | 'error'
  | 'terms'
  | 'missing'
  | 'condition'
  | 'points'
  | 'readings'
  | 'libraryTerms'
  | 'coefficients'
  | 'trueTerms'
  | 'keptProducts'
  | 'pointError'
  | 'rateError'
  | 'magnification'
  | 'leastSquaresTerms'
  | 'thresholdedTerms'
  | 'thresholdedWrong'
  | 'topShare'
  | 'agreed'
  | 'outerShare'
  | 'steepShare'
  | 'stillShare'
  | 'ballTerms'
  | 'trueRadius'
  | { setting: keyof SettingsInput }
  | { coefficient: [variable: string, term: string] }
  | 'repeats';

/**
 * Ties words of a step to the engine. The quantity is measured on the step's `after` display: on its one
 * seed, or as the median (for a yes or no, the share) over a study's seeds.
 */
export interface Claim {
  /** The words, as they stand in the step. Without `between`, their number must be the measured one, rounded. */
  says: string;
  measure: Measure;
  /** Settings and a round that differ from the display's. */
  with?: SettingsInput;
  round?: number;
  /** Measures over this many seeds, from 1, although the display shows one. */
  seeds?: number;
  /** Takes the ratio to, or the lead over, the same measure under these other settings. */
  over?: SettingsInput;
  minus?: SettingsInput;
  /** Must also hold on seeds that no lesson shows, so that no answer rests on luck. */
  between?: [low: number, high: number];
  /** Spares `between` those other seeds. The step must then say that it speaks of this one. */
  thisSeed?: boolean;
}

export interface Step {
  title: string;
  /** Sets the scene. Neither this nor `before` may give the answer away. */
  setup: string;
  question: string;
  choices: string[];
  /** The right choice, counted from 0. */
  answer: number;
  /** What happened, and then why. */
  result: string;
  why: string;
  before: Display;
  after: Display;
  claims: Claim[];
}

export interface Lesson {
  /** Its name in links, which must never change. */
  id: string;
  title: string;
  blurb: string;
  /** The sentence to take home. */
  moral: string;
  steps: Step[];
}

export type DisplayOf<Kind extends Display['kind']> = Extract<Display, { kind: Kind }>;
