import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  EMPTY_TOUR,
  packTour,
  readTour,
  stepShowing,
  unpackTour,
  withSteps,
  writeTour,
} from '../../../src/engine/classroom/tour.ts';
import { decodeLink, encodeLink } from '../../../src/engine/link/codec.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { systemBehind, withDisplay } from '../../../src/engine/classroom/displays.ts';
import { piecesOf, plainWords } from '../../../src/ui/guided/maths.ts';

const frozen = (name) => readFileSync(`tests/fixtures/classroom-v1/${name}`, 'utf8');
const { title, moral, steps } = JSON.parse(frozen('tour.json'));

test('a version-1 tour opens whole, from its file and from its link', () => {
  expect(steps).toHaveLength(6);
  expect(readTour('f', frozen('tour.json'))).toEqual({ title, moral, steps });
  expect(unpackTour(decodeLink(frozen('tour-link.txt')).tour)).toEqual({ title, moral, steps });
});

test('30 full steps fit in a link, even in words that will not compress', () => {
  const random = new Random(1, 'start', 0);
  const words = (length) =>
    Array.from({ length }, () => 'abcdefghijklmnopqrstuvwxyz '[Math.floor(27 * random.uniform())]).join('');
  const long = Array.from({ length: 30 }, (_, seed) => ({
    ...stepShowing({ view: 'explore', settings: { system: 'hopf', seed }, round: 4, caption: words(300) }),
    title: words(60),
    prediction: {
      question: words(200),
      choices: [60, 60, 60, 60].map(words),
      answer: 1,
      result: words(600),
      why: words(600),
    },
  }));
  const tour = withSteps(EMPTY_TOUR, long);
  const hash = encodeLink({ view: 'lessons', settings: {}, tour: packTour(tour), step: 30, embed: true });
  expect(unpackTour(decodeLink(hash).tour)).toEqual(tour);
  expect(() =>
    packTour(
      withSteps(
        tour,
        long.map((step) => ({ ...step, text: words(4000) })),
      ),
    ),
  ).toThrow('Save to a file');
  expect(() => withSteps(tour, Array(101).fill(long[0]))).toThrow('at most 100 steps');
});

test('damage is named', () => {
  const showing = (link) => () =>
    readTour('f', writeTour({ ...EMPTY_TOUR, steps: [{ title: '', text: '', display: { link } }] }));
  expect(showing('#v=1&sytem=ks')).toThrow(/steps\.0\.display\.link.*sytem/);
  expect(showing('#v=1&view=lessons')).toThrow('cannot show');
  expect(() => unpackTour(decodeLink(frozen('tour-link.txt')).tour.slice(0, -9))).toThrow('cut off');
  expect(() => readTour('f', readFileSync('tests/fixtures/v1/work.sindy.json', 'utf8'))).toThrow(
    'not a tour',
  );
});

test.each([
  ['so $x^2$ and $$\\int f$$.', 'so [x^2] and [[\\int f]].'],
  ['$5 and $10', '$5 and $10'],
  ['5$ and 10$, or $5-$10', '5$ and 10$, or $5-$10'],
  ['\\$x\\$ costs $y$', '$x$ costs [y]'],
  ['an open $x', 'an open $x'],
])('maths is told from money in %s', (text, marked) => {
  const mark = ({ text, latex, inline }) => text ?? (inline ? `[${latex}]` : `[[${latex}]]`);
  expect(piecesOf(text).map(mark).join('')).toBe(marked);
});

test('a menu shows maths in plain characters', () => {
  expect(plainWords('Why $\\dot x = -\\sigma x^2$ costs $5')).toBe('Why ẋ = -σ x² costs $5');
  expect(plainWords('$\\frac{a + b}{\\sqrt{c}} \\cdot \\sin \\theta$')).toBe('(a + b)/√c · sin θ');
});

test('a step with a new display still shows its system first, and keeps its tables', () => {
  const prediction = { question: '?', choices: [], result: '', why: '' };
  const step = (link) => ({ title: '', text: '', display: { link }, prediction });
  const asking = { ...step('#v=2'), prediction: { ...prediction, before: systemBehind('#v=2') } };
  const hopf = { link: '#v=2&system=hopf&round=2' };
  expect(withDisplay(asking, hopf).prediction.before).toEqual({
    link: '#v=2&system=hopf',
    parts: ['system'],
  });
  expect(withDisplay(step('#v=2'), hopf).prediction.before).toBeUndefined();
  expect(() => withDisplay(step('#v=2&view=data&data=x'), { link: '#v=2&view=data&chart=start' })).toThrow(
    'tables',
  );
});
