import type { Link } from '../../engine/link/types.ts';
import { INDEX_LINK } from '../guided/links.ts';
import { LESSONS } from './lessons.ts';
import type { Display, Lesson } from './types.ts';

export const stepLink = ({ id }: Lesson, step: number): Link => ({ ...INDEX_LINK, lesson: id, step });

/** The lesson and step that a link asks for, or what is wrong with it. Undefined stands for the index. */
export function findStep({
  lesson: id,
  step = 1,
}: Link): { lesson: Lesson; step: number } | string | undefined {
  if (id === undefined) return undefined;
  const lesson = LESSONS.find((each) => each.id === id);
  if (!lesson) return `There is no lesson called “${id}”. Choose one below.`;
  if (step > lesson.steps.length)
    return `“${lesson.title}” has ${lesson.steps.length} steps, and the link asks for step ${step}.`;
  return { lesson, step };
}

/** The same thing in its own view, with all the controls. */
export function fullViewLink(display: Display): Link {
  const { settings } = display;
  switch (display.kind) {
    case 'setup':
      return { view: 'explore', settings };
    case 'run':
      return { view: 'explore', settings, round: display.round, chart: display.chart };
    case 'fit':
      return { view: 'explore', settings, round: display.round, chart: 'inside' };
    case 'study':
      return { view: 'compare', settings, ...display.lists, chart: display.chart };
    case 'recording':
      return { view: 'recording', settings };
  }
}
