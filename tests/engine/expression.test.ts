import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differentiate } from '../../src/engine/expression/differentiate.ts';
import { expand } from '../../src/engine/expression/expand.ts';
import { parseExpression } from '../../src/engine/expression/parse.ts';
import { printExpression } from '../../src/engine/expression/print.ts';
import { FUNCTION_NAMES } from '../../src/engine/expression/syntax.ts';
import { Evaluator } from '../../src/engine/expression/tape.ts';

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.constantFrom('x', 'y').map((name) => ({ kind: 'name', name })),
      fc.constantFrom(-2, -0.5, 1, 2, 3, 1.5e-7).map((value) => ({ kind: 'number', value })),
    ),
    tie('tree').map((operand) => ({ kind: 'negate', operand })),
    fc.record({ kind: fc.constant('call'), name: fc.constantFrom(...FUNCTION_NAMES), operand: tie('tree') }),
    {
      weight: 4,
      arbitrary: fc.record({
        kind: fc.constant('binary'),
        operator: fc.constantFrom(...'+-*/^'),
        left: tie('tree'),
        right: tie('tree'),
      }),
    },
  ),
}));

/** A second evaluator, which walks the tree with JavaScript's own functions. */
function walk(node, at) {
  if (node.kind === 'number') return node.value;
  if (node.kind === 'name') return at[node.name];
  if (node.kind === 'negate') return -walk(node.operand, at);
  if (node.kind === 'call') return Math[node.name](walk(node.operand, at));
  const [a, b] = [walk(node.left, at), walk(node.right, at)];
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '^': a ** b }[node.operator];
}

const AT = { x: 0.73, y: 1.31 };
const parts = (node) => [node, ...[node.operand, node.left, node.right].filter(Boolean).flatMap(parts)];
/** Trees on which rounding is not magnified. */
const tame = tree.filter((node) =>
  parts(node).every(
    (part) => part.kind === 'number' || (Math.abs(walk(part, AT)) < 30 && Math.abs(walk(part, AT)) > 1e-3),
  ),
);
const check = (claim) => fc.assert(fc.property(tame, claim), { seed: 1, numRuns: 500 });

test('the tape gives what walking the tree gives', () => {
  check((node) => {
    const evaluator = new Evaluator([node], ['x', 'y']);
    const out = new Float64Array(1);
    evaluator.registers.set([AT.x, AT.y]);
    evaluator.run(out);
    expect(out[0]).toBeCloseTo(walk(node, AT), 9);
  });
});

test('printed text reads back with the same value', () => {
  check((node) => {
    expect(walk(parseExpression(printExpression(node)), AT)).toBeCloseTo(walk(node, AT), 9);
  });
});

test('derivatives match finite differences', () => {
  check((node) => {
    const slope = (walk(node, { ...AT, x: AT.x + 1e-7 }) - walk(node, { ...AT, x: AT.x - 1e-7 })) / 2e-7;
    const exact = walk(differentiate(node, 'x'), AT);
    fc.pre(Number.isFinite(slope + exact));
    expect(Math.abs(exact - slope)).toBeLessThan(1e-4 * (1 + Math.abs(slope)));
  });
});

test('multiplying out keeps the value', () => {
  check((node) => {
    const total = expand(node, ['x', 'y']).reduce(
      (sum, { coefficient, term }) => sum + coefficient * walk(term, AT),
      0,
    );
    expect(total).toBeCloseTo(walk(node, AT), 6);
  });
});

test.each([
  ['x*x*y', 'x^2*y'],
  ['x / (0.8 + x)', 'x/(0.8+x)'],
  ['-(x + y)*(-2)', '-(x+y)*(-2)'],
  ['x - (y - 1)', 'x-(y-1)'],
  ['(x^2)^y/(x*y)', '(x^2)^y/(x*y)'],
])('%s is spelled %s', (typed, spelled) => expect(printExpression(parseExpression(typed))).toBe(spelled));
