import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { polynomialLibrary } from '../../src/engine/law/library.ts';
import { describeRival } from '../../src/engine/report/wording.ts';
import { Sentence } from '../../src/ui/model/Sentence.tsx';
import { Rate, Term } from '../../src/ui/model/Term.tsx';
import { plainRate, plainTerm } from '../../src/ui/model/termParts.ts';

const markup = (props) => renderToStaticMarkup(createElement(Term, props));
const text = (props) => markup(props).replace(/<.*?>|\u202f/g, '');

test.each([
  ['x^2*y', 'x²y'],
  ['omega*abs(omega)', 'ω·|ω|'],
  ['s/(0.80123456789+s)', 's/(0.8012+s)'],
  ['x^1.5', 'x^1.5'],
])('%s is %s in plain characters', (key, plain) => expect(plainTerm(key)).toBe(plain));

test('a fraction takes its coefficient above the line', () => {
  expect(text({ name: '1/(1.00123456789^2+v^2)', coefficient: '3' })).toBe('3 over 1.0012+v2');
  expect(text({ name: '2^x', coefficient: '3' })).toBe('3·2x');
});

test('a delayed factor is set apart', () => {
  expect(text({ name: 'N*N(t-2)', symbols: ['N'] })).toBe('N·N(t−2)');
});

test('a name stays whole, and stays text', () => {
  expect(text({ name: 'exp(-0.5*a-b)', symbols: ['a-b'] })).toBe('exp(−0.5·a-b)');
  expect(markup({ name: '<b>x</b>^2', symbols: ['<b>x</b>'] })).toContain(
    '<bdi>&lt;b&gt;x&lt;/b&gt;</bdi><sup>2',
  );
});

const read = (part, props) => renderToStaticMarkup(createElement(part, props)).replace(/<.*?>|\u202f/g, '');

test.each([
  ['x', 'dx/dt', 'dx/dt'],
  ["theta'", 'd²θ/dt²', 'd2θ/dt2'],
  ['hare', 'd(hare)/dt', 'd(hare)/dt'],
])('the rate of %s is %s, in a chart as in an equation', (variable, plain, typeset) => {
  expect([plainRate(variable), read(Rate, { variable })]).toEqual([plain, typeset]);
});

test.each([
  ["A model with x*y in y' instead of x in x'.", 'A model with xy in dy/dt instead of x in dx/dt.'],
  ['It lacks terms such as x^3, x*sin(y) and y^2.', 'It lacks terms such as x3, xsin(y) and y2.'],
  ["It would narrow the uncertainty about x' by 5%.", 'It would narrow the uncertainty about dx/dt by 5%.'],
  ['The model does not follow "my x*y".', 'The model does not follow &quot;my x*y&quot;.'],
])('typesets the sentence %s', (text, typeset) => {
  const variables = ['x', 'y'];
  const library = polynomialLibrary(variables, { degree: 2, constant: true, trig: false });
  expect(read(Sentence, { text, space: { variables, library } })).toBe(typeset);
});

test.each([
  [{ x: { 1: 1, y: 1 }, y: { y: 1 } }, "with the constant and y instead of x in x'"],
  [{ x: { y: 1, x: 1 }, y: {} }, "with y in x' instead of y in y'"],
])('a rival names its equation once, if it changes only one', (rival, words) => {
  expect(describeRival({}, { x: { x: 1 }, y: { y: 1 } }, rival)).toBe(words);
});
