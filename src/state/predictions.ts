import { create } from 'zustand';
import { showInLink } from './link.ts';

/**
 * The student's choice at each step, by tour. It is never stored, so a teacher who tried the links
 * beforehand still opens them unanswered in class.
 */
export const usePredictions = create<Record<string, Record<number, number> | undefined>>(() => ({}));

// An entry that the app wrote has a state, so Back keeps the answers and a link from outside drops them.
addEventListener('popstate', ({ state }) => state ?? usePredictions.setState({}, true));

export function predict(tour: string, step: number, choice: number): void {
  usePredictions.setState((all) => ({ [tour]: { ...all[tour], [step]: choice } }));
  showInLink({ step });
}

export function forgetPredictions(tour: string): void {
  usePredictions.setState({ [tour]: undefined });
}
