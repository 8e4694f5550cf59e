import { describe, expect, test } from 'vitest';
import { fitData } from '../../../src/engine/fit/table.ts';
import { NearMiss, readModel } from '../../../src/engine/law/typed/read.ts';
import { holdOutRuns, predictData } from '../../../src/engine/predict/predict.ts';
import { suggestStarts } from '../../../src/engine/predict/suggest.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { expectModel, expectWithin, fixture, measure, tabulate, truthOf } from './make.ts';

const columns = { variables: ['in_bed', 'Prey count', 'x'], inputs: [] };

function mistakeIn(text) {
  try {
    readModel(text, columns);
  } catch (error) {
    return Object.assign(error, { marked: text.slice(error.span.from, error.span.to) });
  }
}

describe('reading a model', () => {
  test('takes a column on either side of what it measures', () => {
    expect(readModel("I' = -g*I; I = in_bed", columns).roles).toEqual(
      readModel("I' = -g*I; in_bed = I", columns).roles,
    );
  });

  test.each([
    ["x' = -k*e^x", ['k']],
    ["x' = -e*x + e^x", ['e']],
  ])('takes e in %s for a constant only if it is used as one', (text, names) => {
    expect(readModel(text, columns).unknowns.map(({ name }) => name)).toEqual(names);
  });

  test('says what each name was taken to be', () => {
    const text =
      "S' = -b*S*I/N # infection\nI' = b*S*I/N - g*I*Prey count + ?\nN = 763; 0 < g <= 2; in_bed = I; S(0) = N - 2";
    const { roles, unknowns, equations } = readModel(text, columns);
    expect(Object.fromEntries(roles.map(({ name, role }) => [name, role]))).toEqual({
      ...{ S: 'hidden', I: 'measured', in_bed: 'reading', 'Prey count': 'input' },
      ...{ b: 'unknown', g: 'unknown', N: 'known', x: 'unused' },
    });
    expect(unknowns[1]).toMatchObject({ name: 'g', low: 0, high: 2 });
    expect(equations.map(({ isOpen }) => isOpen)).toEqual([false, true]);
  });

  test.each([
    ["x' = -k*x; x' = 1", 'x', /defined twice/],
    ["x' = -k*x; x = 1", 'x', /For its start, write x\(0\)/],
    ["x' = -k*(x", '(', /never closed/],
    ["x' = -min(k*x, a, 2)", 'min', /takes two values/],
    ["x' = -k*x; k > 2; k < 1", 'k < 1', /no value/],
    ["x' = -a*x; a = 2*b; b = a", 'a', /in terms of itself/],
    ["x' = -k*x; y(0) = 1", 'y', /no equation/],
    ["I' = -k*I; inbed = I", 'inbed', /Did you mean "in_bed"/],
    ["q' = -k*q", 'q', /no column measures/],
  ])('marks the mistake in %s', (text, marked, problem) => {
    expect(mistakeIn(text)).toMatchObject({ marked, problem: expect.stringMatching(problem) });
  });

  test.each([
    ["x' = -k*x*in_bde", 'in_bde'],
    ["x' = -k*x; In_bed' = x", 'In_bed'],
  ])('asks about the near miss in %s, and takes either answer', (text, marked) => {
    const miss = mistakeIn(text);
    expect(miss).toBeInstanceOf(NearMiss);
    expect(miss).toMatchObject({ marked, meant: 'in_bed' });
    expect([text.replace(marked, miss.meant), `${text}\n${miss.confirmation}`].map(mistakeIn)).toEqual([
      undefined,
      undefined,
    ]);
  });
});

/** The closed form of a dose of 100 that is absorbed at 1.2 and cleared at 0.2. */
const blood = (t) => 120 * (Math.exp(-0.2 * t) - Math.exp(-1.2 * t));
const DRUG = "gut' = -ka*gut; c' = ka*gut - ke*c";
function drugTable() {
  const random = new Random(3);
  return tabulate(Float64Array.of(0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24), {
    c: (t) => blood(t) + 0.5 * random.normal(),
  });
}

describe('fitting a model', () => {
  test.each(['infected-only', 'sir-first-row-only'])('finds the rates of the epidemic in %s', (name) => {
    const { parameters, starts } = fitData(fixture(name), {
      model: "S' = -b*S*I; I' = b*S*I - g*I; R' = g*I",
    });
    expectWithin(parameters.b, 0.0005);
    expectWithin(parameters.g, 0.15);
    expect(Math.abs(starts[0].state[0] - 995)).toBeLessThan(40);
  });

  test('takes a start from before the first row, and draws the hidden path within its band', () => {
    const { parameters, drawing } = fitData(
      drugTable(),
      { model: `${DRUG}; gut(0) = 100; c(0) = 0` },
      { drawing: true },
    );
    expectWithin(parameters.ka, 1.2);
    expectWithin(parameters.ke, 0.2);
    const { times, paths } = drawing[0].hidden;
    for (const k of [1, 3, 5])
      expectWithin({ low: paths.gut.low[k], high: paths.gut.high[k] }, 100 * Math.exp(-1.2 * times[k]));
    expect(paths.gut.high[3] - paths.gut.low[3]).toBeLessThan(3);
  });

  test('holds both rates where they can change places, unless a bound orders them', () => {
    const either = fitData(drugTable(), { model: DRUG });
    expect(either.settled).toBe(false);
    for (const rate of [0.2, 1.2]) expectWithin(either.parameters.ka, rate);
    expect(fitData(drugTable(), { model: `${DRUG}; ka > ke` }).parameters.ka.low).toBeGreaterThan(1);
  });

  const decay = measure("x' = -0.5*x", [[2]], evenTimes(30, 0.2), 0.02);

  test('names constants that only matter together, and still predicts', () => {
    const result = predictData(decay, { model: "x' = -a*b*x" }, { start: { x: 10 }, until: 4 });
    expect(result).toMatchObject({
      settled: false,
      undetermined: ['a', 'b'],
      parameters: { a: { low: null, high: null } },
    });
    expect(result.notes.join()).toMatch(/a\*b = 0\.(49|50?)/);
    const [low, high] = [result.paths.x.low.at(-1), result.paths.x.high.at(-1)];
    expectWithin({ low, high }, 10 * Math.exp(-2));
    expect(high / low).toBeLessThan(1.1);
  });

  test('keeps a constant to its bound', () => {
    expect(fitData(decay, { model: "x' = -k*x; k < 0.45" }).parameters.k).toMatchObject({
      value: 0.45,
      high: 0.45,
    });
  });

  test('adds what is missing at a question mark', () => {
    const spring = "x' = v; v' = -2*x - 0.3*v - 0.5*x^3";
    const table = measure(spring, [[2.5, 0]], evenTimes(120, 0.1), 0.02);
    expectModel(fitData(table, { model: "x' = v; v' = -k*x + ?" }), truthOf(spring), 0.05);
    expect(fitData(table, { model: "x' = v; v' = -k*x - c*v" }).summary).toMatch(
      /may lack a term, such as x\^3/,
    );
  });

  test('gives each run its own value of a per-run constant', () => {
    const rates = { A: 0.3, B: 0.9 };
    const runs = Object.entries(rates).map(([label, k]) => ({
      ...measure(`x' = 1 - ${k}*x`, [[5]], evenTimes(20, 0.3), 0.01).runs[0],
      label,
    }));
    const { parameters } = fitData(
      { variables: ['x'], inputs: [], runs },
      { model: "x' = a - k*x", perRun: ['k'] },
    );
    expect(Object.keys(parameters)).toEqual(['a', 'k[A]', 'k[B]']);
    for (const [label, k] of Object.entries(rates)) expect(parameters[`k[${label}]`].value).toBeCloseTo(k, 1);
  });

  test('says which hidden variable is worth measuring', () => {
    // Nothing that is measured depends on w, and w holds no constant of its own.
    const { worthMeasuring } = suggestStarts(
      drugTable(),
      { model: `${DRUG}; ka > ke; w' = -w` },
      { ranges: { c: [0, 0] }, count: 1 },
    );
    expect(worthMeasuring.map(({ variable }) => variable)).toEqual(['gut', 'w']);
    expect(worthMeasuring[1].gain).toBeLessThan(worthMeasuring[0].gain / 3);
  });
});

describe('predicting', () => {
  test('follows a new level of an input', () => {
    const random = new Random(2);
    const table = tabulate(
      evenTimes(120, 0.1),
      { x: (t) => Math.sin(t) - Math.cos(t) + 0.01 * random.normal(), u: Math.sin },
      1,
    );
    const { times, paths } = predictData(
      table,
      { terms: { x: ['x', 'u'] } },
      { start: { x: 0, u: 3 }, until: 5 },
    );
    expectWithin({ low: paths.x.low.at(-1), high: paths.x.high.at(-1) }, 6 * (1 - Math.exp(-times.at(-1))));
    expect(() => predictData(table, {}, { start: { x: 0 }, until: 5 })).toThrow(/input "u"/);
  });

  test('a held-out run is foreseen, unless it is of another system', () => {
    const times = evenTimes(30, 0.2);
    const table = measure("x' = -0.5*x", [[2], [3], [2.5]], times, 0.02);
    const model = "x' = -k*x";
    expect(Math.min(...holdOutRuns(table, { model }).map(({ inside }) => inside))).toBeGreaterThan(0.8);
    table.runs[2] = measure("x' = -1.5*x", [[2.5]], times, 0.02).runs[0];
    expect(holdOutRuns(table, { model })[2].inside).toBeLessThan(0.3);
  });
});

test.each([
  ['S(0) = N - I0; I(0) = I0', { I: 200 }],
  ['S(0) = (1 - f)*N; I(0) = f*N', { I: 200 }],
])('with %s, a prediction from %j keeps the population', (starts, start) => {
  const outbreak = measure("S' = -0.002*S*I; I' = 0.002*S*I - 0.5*I", [[995, 5]], evenTimes(20, 0.6), 0.01);
  const model = `S' = -b*S*I/N; I' = b*S*I/N - g*I; N = 1000; ${starts}`;
  const { paths } = predictData(outbreak, { model }, { start, until: 5 });
  expect(paths.S.mean[0]).toBeCloseTo(800, 6);
  expect(paths.I.mean[0]).toBeCloseTo(200, 6);
});
