import type { Library, Term } from '../../library/library.ts';

/** Adds `weight` times the product of some of a point's entries to `out[target]`. */
export interface Product {
  target: number;
  weight: number;
  factors: number[];
}

/**
 * A sum of products, laid out flat for the innermost loop. A point holds the symbols, then their sines,
 * then their cosines, so that every term and every derivative of a term is such a product.
 */
export class Products {
  private readonly weights: number[] = [];
  /** For each product: its target, how many factors it has, and those factors. */
  private readonly program: number[] = [];

  constructor(products: Product[]) {
    for (const { target, weight, factors } of products) {
      this.weights.push(weight);
      this.program.push(target, factors.length);
      for (const factor of factors) this.program.push(factor);
    }
  }

  /** Overwrites `size` entries of `out`, from `to`. */
  evaluate(point: Float64Array, out: Float64Array, to: number, size: number): void {
    const { weights, program } = this;
    for (let i = 0; i < size; i++) out[to + i] = 0;
    for (let p = 0, at = 0; p < weights.length; p++) {
      const target = program[at++];
      let product = weights[p];
      for (let left = program[at++]; left > 0; left--) product *= point[program[at++]];
      out[to + target] += product;
    }
  }
}

interface Factored {
  factors: number[];
  /** The term's derivatives: `target` is the symbol. */
  slopes: Product[];
}

const factoredLibraries = new WeakMap<Library, Factored[]>();

export function factorLibrary(library: Library): Factored[] {
  const factored =
    factoredLibraries.get(library) ?? library.terms.map((term) => factorTerm(term, library.symbols.length));
  factoredLibraries.set(library, factored);
  return factored;
}

function factorTerm(term: Term, symbols: number): Factored {
  if (term.kind !== 'power') {
    const [sine, cosine] = [symbols + term.symbol, 2 * symbols + term.symbol];
    return term.kind === 'sin'
      ? { factors: [sine], slopes: [{ target: term.symbol, weight: 1, factors: [cosine] }] }
      : { factors: [cosine], slopes: [{ target: term.symbol, weight: -1, factors: [sine] }] };
  }
  const factors = term.powers.flatMap((power, symbol) => Array<number>(power).fill(symbol));
  const slopes = term.powers.flatMap((power, symbol) =>
    power === 0
      ? []
      : [{ target: symbol, weight: power, factors: factors.filter((_, i) => i !== factors.indexOf(symbol)) }],
  );
  return { factors, slopes };
}
