// A parser of our own, because mistakes are pointed at in place and that needs every node's position.
import { quoted } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { formatCount } from '../words.ts';
import {
  EquationError,
  FUNCTION_NAMES,
  isPairName,
  PAIR_NAMES,
  TIME,
  needsBrackets,
  type Operator,
  type Parsed,
  type Span,
  type Statement,
} from './syntax.ts';

interface Token extends Span {
  kind: 'number' | 'name' | 'symbol' | 'break' | 'end';
  text: string;
}

/** The pattern of a plain name. It needs the flag `u`. */
export const NAME = String.raw`\p{L}[\p{L}\p{M}\d_]*`;

const TOKEN =
  /(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|(?<name>\p{L}[\p{L}\p{M}\d_]*)|(?<break>[;\n])|#[^\n]*|[^\S\n]+|(?<symbol>\*\*|.)/gsu;

/** What word processors and other languages write for our symbols. */
const SPELLINGS: Record<string, string> = {
  '**': '^',
  '−': '-',
  '–': '-',
  '×': '*',
  '·': '*',
  '’': "'",
  '′': "'",
};

export interface ParseOptions {
  /** Names that may hold any character, as the headings of columns do. */
  names?: string[];
  /** Whether `x y` means x times y. */
  spaceMultiplies?: boolean;
}

function tokenise(text: string, { names = [], spaceMultiplies }: ParseOptions): Token[] {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const tokens: Token[] = [];
  for (let from = 0; from < text.length;) {
    TOKEN.lastIndex = from;
    const match = TOKEN.exec(text)!;
    const whole = longestFirst.find(
      (name) =>
        name.length > match[0].length &&
        text.slice(from, from + name.length).toLowerCase() === name.toLowerCase(),
    );
    const kind = whole
      ? 'name'
      : (['number', 'name', 'break', 'symbol'] as const).find((group) => match.groups![group]);
    const to = from + (whole ?? match[0]).length;
    const last = tokens.at(-1);
    const followsFactor =
      last &&
      last.to < from &&
      (last.kind === 'number' ||
        (last.kind === 'name' && !FUNCTION_NAMES.some((name) => name === last.text)));
    if (spaceMultiplies && kind === 'name' && followsFactor)
      tokens.push({ kind: 'symbol', text: '*', from: last.to, to: from });
    if (kind)
      tokens.push({
        kind,
        text: whole ?? (kind === 'symbol' ? (SPELLINGS[match[0]] ?? match[0]) : match[0]),
        from,
        to,
      });
    from = to;
  }
  return [...tokens, { kind: 'end', text: '', from: text.length, to: text.length }];
}

/** Reads statements separated by semicolons or line breaks. */
export function parseStatements(text: string): Statement[] {
  return parserOf(text).statements();
}

export function parseExpression(text: string, options?: ParseOptions): Parsed {
  return parserOf(text, options).expression();
}

/** The names in a text, however the rest of it is written. */
export function wordsIn(text: string, names: string[]): string[] {
  checkLength(text);
  return tokenise(text, { names }).flatMap((token) => (token.kind === 'name' ? token.text : []));
}

export function checkLength({ length }: string): void {
  const most = LIMITS.equationCharacters;
  if (length > most)
    throw new EquationError(`the text is longer than the limit of ${formatCount(most)} characters.`, {
      from: most,
      to: length,
    });
}

function parserOf(text: string, options: ParseOptions = {}): Parser {
  checkLength(text);
  return new Parser(tokenise(text, options));
}

class Parser {
  private readonly tokens: Token[];
  private position = 0;
  private depth = -1;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
  }

  statements(): Statement[] {
    const statements: Statement[] = [];
    while (this.next.kind !== 'end') {
      if (this.next.kind === 'break') this.position++;
      else statements.push(this.statement());
    }
    return statements;
  }

  expression(): Parsed {
    const value = this.sum();
    if (this.next.kind !== 'end') throw this.unexpected();
    return value;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(...symbols: string[]): Token | undefined {
    return this.next.kind === 'symbol' && symbols.includes(this.next.text)
      ? this.tokens[this.position++]
      : undefined;
  }

  private statement(): Statement {
    const { kind, text, from, to } = this.next;
    const example = "each line must look like x' = -a*x for a variable, or a = 2 for a parameter.";
    if (kind !== 'name') throw new EquationError(example, this.next);
    this.position++;
    let name = text;
    let isRate = this.take("'") !== undefined;
    if (!isRate && /^d./.test(text) && this.tokens[this.position + 1]?.text === 'dt' && this.take('/')) {
      this.position++;
      name = text.slice(1);
      isRate = true;
    }
    if (this.next.text === "'") {
      throw new EquationError(`write a second-order equation as two: ${name}' = v and v' = …`, this.next);
    }
    const beside = ['+', '-'].includes(this.next.text) && this.hasEqualsAhead() ? this.sum() : undefined;
    if (!this.take('=')) {
      const fault = this.hasEqualsAhead() ? 'this cannot come before "="' : '"=" is missing';
      throw new EquationError(`${fault}: ${example}`, this.next);
    }
    const value = this.sum();
    if (this.next.kind !== 'break' && this.next.kind !== 'end') throw this.unexpected();
    return { name, isRate, beside, value, from, to };
  }

  private hasEqualsAhead(): boolean {
    const stop = this.tokens.slice(this.position).find(({ kind, text }) => kind === 'break' || text === '=');
    return stop?.text === '=';
  }

  private sum(): Parsed {
    return this.chain(['+', '-'], () => this.product());
  }

  private product(): Parsed {
    return this.chain(['*', '/'], () => this.signed());
  }

  private chain(operators: Operator[], operand: () => Parsed): Parsed {
    let left = operand();
    for (let token = this.take(...operators); token; token = this.take(...operators)) {
      left = binary(token.text as Operator, left, operand());
    }
    return left;
  }

  /** A sign binds less tightly than a power, so -x^2 is -(x^2). */
  private signed(): Parsed {
    if (++this.depth > LIMITS.equationDepth) {
      throw new EquationError(`this is nested deeper than the limit of ${LIMITS.equationDepth}.`, this.next);
    }
    const sign = this.take('-', '+');
    let result = sign ? this.signed() : this.atom();
    if (sign?.text === '-') result = { kind: 'negate', operand: result, from: sign.from, to: result.to };
    else if (!sign && this.take('^')) result = binary('^', result, this.signed());
    this.depth--;
    return result;
  }

  private atom(): Parsed {
    const token = this.next;
    const { from, to, text } = token;
    if (this.take('(')) return { ...this.sum(), from, to: this.close(token) };
    if (token.kind !== 'number' && token.kind !== 'name') {
      throw new EquationError('a number, a name or "(" is missing here.', token);
    }
    this.position++;
    if (token.kind === 'number') return { kind: 'number', value: Number(text), from, to };

    const name = FUNCTION_NAMES.find((known) => known === text);
    const opening = this.take('(');
    if (name && opening) return { kind: 'call', name, operand: this.sum(), from, to: this.close(opening) };
    // On its own a function's name is a name like any other, so a parameter may be called `sign`.
    if (name && (this.next.kind === 'name' || this.next.kind === 'number')) throw needsBrackets(name, token);
    if (opening && isPairName(text)) {
      const left = this.sum();
      const right = this.take(',') && this.sum();
      if (!right || this.next.text === ',')
        throw new EquationError(`${text} takes two values, as in ${text}(x, y).`, token);
      return { ...binary(text, left, right), from, to: this.close(opening) };
    }
    if (opening && this.next.text === TIME && this.tokens[this.position + 1].text === '-') {
      this.position += 2;
      let lag = this.product();
      while (this.take('-')) lag = binary('+', lag, this.product());
      return { ...binary('delay', { kind: 'name', name: text, from, to }, lag), to: this.close(opening) };
    }
    if (opening) {
      throw new EquationError(
        `${quoted(text)} is not a function. Use ${[...FUNCTION_NAMES, ...PAIR_NAMES].join(', ')}, or write * to multiply. A delay reads like ${text}(t - 2).`,
        token,
      );
    }
    return { kind: 'name', name: text, from, to };
  }

  private close(opening: Token): number {
    const closing = this.take(')');
    if (closing) return closing.to;
    const ended = this.next.kind === 'break' || this.next.kind === 'end';
    throw ended ? new EquationError('this bracket is never closed.', opening) : this.unexpected();
  }

  private unexpected(): EquationError {
    const { kind, text } = this.next;
    if (kind !== 'symbol' || text === '(') {
      return new EquationError(
        `an operator is missing before ${quoted(text)}. Write * to multiply.`,
        this.next,
      );
    }
    const hint = text === ',' ? ' Write decimals with a point, and separate equations with ";".' : '';
    return new EquationError(`${quoted(text)} does not belong here.${hint}`, this.next);
  }
}

function binary(operator: Operator, left: Parsed, right: Parsed): Parsed {
  return { kind: 'binary', operator, left, right, from: left.from, to: right.to };
}
