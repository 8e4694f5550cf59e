import { create } from 'zustand';

/**
 * The student's choice at each step, by lesson. It is never stored, so a teacher who tried the links
 * beforehand still opens them unanswered in class.
 */
export const usePredictions = create<Record<string, Record<number, number> | undefined>>(() => ({}));

export function predict(lesson: string, step: number, choice: number): void {
  usePredictions.setState((all) => ({ [lesson]: { ...all[lesson], [step]: choice } }));
}

export function forgetPredictions(lesson: string): void {
  usePredictions.setState({ [lesson]: undefined });
}
