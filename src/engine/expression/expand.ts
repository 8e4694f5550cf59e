import { termName } from '../library/library.ts';
import { pow } from '../numerics/math.ts';
import { FUNCTIONS, type Scope } from './compile.ts';
import type { Expression } from './syntax.ts';

/** A coefficient times powers of the variables, with factors and divisors that are not polynomial, by name. */
interface Product {
  coefficient: number;
  powers: number[];
  others: string[];
  divisors: string[];
}

/** Past this many products a power or product stays unexpanded: no library could hold it anyway. */
const MAX_PRODUCTS = 20_000;

/** A sum this small beside its parts is rounding error, as in 0.3*x - 0.1*x - 0.2*x. */
const CANCELLED = 1e-14;

/** Multiplies an expression out into named terms, so that it can be compared with a found model. */
export function expandTerms(root: Expression, scope: Scope, source: string): Record<string, number> {
  const { variables, parameters } = scope;
  const constant = (coefficient: number): Product[] => [
    { coefficient, powers: variables.map(() => 0), others: [], divisors: [] },
  ];
  const opaque = (name: string): Product[] => [{ ...constant(1)[0], others: [name] }];
  const typed = ({ from, to }: Expression) => source.slice(from, to).replace(/\s+/g, '');

  function nameOf({ powers, others, divisors }: Product): string {
    const monomial = termName({ kind: 'power', powers }, variables);
    const factors = monomial === '1' && others.length ? others : [monomial, ...others];
    return [factors.join('*'), ...divisors].join('/');
  }

  function valueOf(products: Product[]): number | undefined {
    if (products.length === 0) return 0;
    return products.length === 1 && nameOf(products[0]) === '1' ? products[0].coefficient : undefined;
  }

  function collect(products: Product[]): Product[] {
    const byName = new Map<string, Product>();
    for (const product of products) {
      const name = nameOf(product);
      const total = product.coefficient + (byName.get(name)?.coefficient ?? 0);
      const cancelled =
        Number.isFinite(total) && Math.abs(total) <= CANCELLED * Math.abs(product.coefficient);
      if (cancelled) byName.delete(name);
      else byName.set(name, { ...product, coefficient: total });
    }
    return [...byName.values()];
  }

  function multiply(left: Product[], right: Product[]): Product[] | undefined {
    if (left.length * right.length > MAX_PRODUCTS) return undefined;
    return collect(
      left.flatMap((a) =>
        right.map((b) => ({
          coefficient: a.coefficient * b.coefficient,
          powers: a.powers.map((power, i) => power + b.powers[i]),
          others: [...a.others, ...b.others].sort(),
          divisors: [...a.divisors, ...b.divisors].sort(),
        })),
      ),
    );
  }

  function scale(products: Product[], factor: number): Product[] {
    return collect(products.map((product) => ({ ...product, coefficient: product.coefficient * factor })));
  }

  function raise(base: Product[], exponent: number | undefined): Product[] | undefined {
    if (exponent === undefined) return undefined;
    const value = valueOf(base);
    if (value !== undefined) return constant(pow(value, exponent));
    if (!Number.isInteger(exponent) || exponent < 0 || exponent > 20) return undefined;
    let result: Product[] | undefined = constant(1);
    for (let i = 0; i < exponent && result; i++) result = multiply(result, base);
    return result;
  }

  function expand(node: Expression): Product[] {
    if (node.kind === 'number') return constant(node.value);
    if (node.kind === 'name') {
      if (!variables.includes(node.name)) return constant(parameters.get(node.name)!);
      return [{ ...constant(1)[0], powers: variables.map((name) => Number(name === node.name)) }];
    }
    if (node.kind === 'negate') return scale(expand(node.operand), -1);
    if (node.kind === 'call') {
      const operand = expand(node.operand);
      const value = valueOf(operand);
      if (value !== undefined) return constant(FUNCTIONS[node.name](value));
      const sign = operand.length === 1 ? operand[0].coefficient : 0;
      if (Math.abs(sign) === 1 && (node.name === 'sin' || node.name === 'cos')) {
        return scale(opaque(`${node.name}(${nameOf(operand[0])})`), node.name === 'sin' ? sign : 1);
      }
      return opaque(`${node.name}(${typed(node.operand)})`);
    }
    const left = expand(node.left);
    const right = expand(node.right);
    const rightValue = valueOf(right);
    switch (node.operator) {
      case '+':
        return collect([...left, ...right]);
      case '-':
        return collect([...left, ...scale(right, -1)]);
      case '*':
        return multiply(left, right) ?? opaque(typed(node));
      case '^':
        return raise(left, rightValue) ?? opaque(typed(node));
      case '/':
        if (rightValue === undefined)
          return (
            multiply(left, [{ ...constant(1)[0], divisors: [typed(node.right)] }]) ?? opaque(typed(node))
          );
        return left.map((product) => ({ ...product, coefficient: product.coefficient / rightValue }));
    }
  }

  return Object.fromEntries(collect(expand(root)).map((product) => [nameOf(product), product.coefficient]));
}
