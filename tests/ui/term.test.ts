import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Term } from '../../src/ui/model/Term.tsx';
import { plainTerm } from '../../src/ui/model/termParts.ts';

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

test('a name stays whole, and stays text', () => {
  expect(text({ name: 'exp(-0.5*a-b)', symbols: ['a-b'] })).toBe('exp(−0.5·a-b)');
  expect(markup({ name: '<b>x</b>^2', symbols: ['<b>x</b>'] })).toContain(
    '<bdi>&lt;b&gt;x&lt;/b&gt;</bdi><sup>2',
  );
});
