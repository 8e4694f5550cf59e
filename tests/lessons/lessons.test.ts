import { describe, expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../src/engine/link/codec.ts';
import { resolveSettings } from '../../src/engine/settings/resolve.ts';
import { planStudy } from '../../src/engine/study/plan.ts';
import { LESSONS } from '../../src/ui/lessons/lessons.ts';
import { findStep, fullViewLink, INDEX_LINK, stepLink } from '../../src/ui/lessons/links.ts';
import type { Step } from '../../src/ui/lessons/types.ts';
import { measureClaim } from './measures.ts';

const NUMBER = /(\d[\d,]*\d|\d)(?:\.(\d+))?(%?)/;

const wordsOf = ({ setup, question, choices, answer, result, why }: Step) =>
  [setup, question, choices[answer], result, why].join('\n');

/** The measured value, written as the text writes its number. */
function writtenLike(says: string, value: number): [written: string, measured: string] {
  const [written, , decimals = '', percent] = NUMBER.exec(says)!;
  return [
    written.replaceAll(',', ''),
    `${(percent ? 100 * value : value).toFixed(decimals.length)}${percent}`,
  ];
}

test('released lessons keep their names and their steps', () => {
  expect(LESSONS.map(({ id, steps }) => `${id} ${steps.length}`)).toEqual([
    'equation 3',
    'committee 4',
    'attractor 3',
    'active 3',
    'shocks 3',
    'integrate 4',
  ]);
});

test('a link to a lesson or step that does not exist says so', () => {
  expect(findStep(INDEX_LINK)).toBeUndefined();
  expect(findStep({ ...INDEX_LINK, lesson: 'algebra' })).toContain('no lesson called “algebra”');
  expect(findStep(stepLink(LESSONS[0], 9))).toContain('asks for step 9');
});

describe.each(LESSONS)('$title', (lesson) => {
  describe.each(lesson.steps)('$title', (step) => {
    test('has links, an answer, and no result on show before the prediction', () => {
      const place = lesson.steps.indexOf(step) + 1;
      expect(findStep(decodeLink(encodeLink(stepLink(lesson, place))))).toEqual({ lesson, step: place });
      expect(decodeLink(encodeLink(fullViewLink(step.after))).settings).toEqual(step.after.settings);
      resolveSettings(step.before.settings);
      if (step.after.kind === 'study') planStudy({ settings: step.after.settings, ...step.after.lists });
      expect(step.choices[step.answer]).toBeDefined();
      // A run can be played on and a study sums itself up, so either would give the answer away.
      expect(['setup', 'fit', 'recording']).toContain(step.before.kind);
      expect(step.before).not.toEqual(step.after);
    });

    test('backs its answer, and every number, with a claim', () => {
      const words = wordsOf(step);
      for (const { says } of step.claims) expect(words).toContain(says);
      const unclaimed = step.claims
        .map(({ says }) => says)
        .sort((a, b) => b.length - a.length)
        .reduce((rest, says) => rest.replaceAll(says, ''), words);
      expect(unclaimed.match(/.{0,20}\d.{0,20}/g)).toBeNull();
      expect(
        step.claims.some(({ says, between }) => between && step.choices[step.answer].includes(says)),
      ).toBe(true);
    });

    test.each(step.claims)('“$says” is true', (claim) => {
      if (!claim.between) {
        const [written, measured] = writtenLike(claim.says, measureClaim(claim, step.after));
        expect(measured).toBe(written);
        return;
      }
      if (claim.thisSeed) expect(wordsOf(step)).toContain('this seed');
      for (const fresh of claim.thisSeed ? [false] : [false, true]) {
        const value = measureClaim(claim, step.after, fresh);
        const where = fresh ? 'on other seeds' : 'as shown';
        expect(value, where).toBeGreaterThanOrEqual(claim.between[0]);
        expect(value, where).toBeLessThanOrEqual(claim.between[1]);
      }
    });
  });
});
