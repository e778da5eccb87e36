// Turns text into the `yaml` library's syntax trees, one for each document, within limits that bound its memory.
// An error gives the place and never the text, which may be a password. The library's own messages quote the text.
import type { CST, Document, ErrorCode, ParsedNode } from 'yaml';
import { loadYaml } from '../on-demand.cjs';
import { lexLikeKubectl } from './lexer.ts';

export const MAX_DEPTH = 200;
export const TOO_DEEP = `this is nested more than ${MAX_DEPTH} levels deep`;
/** The library keeps objects for each token until its document ends. The largest CRDs have about 100,000 tokens. */
const MAX_DOCUMENT_TOKENS = 1_000_000;
/** About what 32 MiB of ordinary manifests hold. */
const MAX_TOKENS = 10_000_000;
/** The API server takes at most 3 MiB in one request. */
const MAX_VALUE_MEBIBYTES = 4;
const TOKENS = 'tokens (words, symbols, spaces and line ends)';

const CHECK_LINE = 'Check the indentation, and quote a value that holds ": " or starts with a symbol';
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'a tab is used as indentation. Use spaces',
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  BAD_DQ_ESCAPE: 'a backslash starts an unknown escape. Double it, or use single quotes',
  MISSING_CHAR: 'a quote, bracket, comma, colon or space is missing here or just before',
};

/** What has been used so far. Files that are read together share one, so that many files cannot multiply a limit. */
export interface Budget {
  tokens: number;
  /** Roughly how many bytes of JSON the aliases stand for. */
  expanded: number;
}

export class YamlSource {
  readonly #text: string;
  readonly #name: string;
  readonly #linesBefore: number;
  readonly #budget: Budget;
  readonly #yaml = loadYaml();
  readonly #lines = new this.#yaml.LineCounter();
  /** Where each quoted value of several lines starts and ends. */
  readonly #longQuotes: [number, number][] = [];
  /** The double-quoted values that were decoded early, by offset. */
  readonly decoded = new Map<number, string>();

  constructor(text: string, name: string, linesBefore: number, budget: Budget) {
    this.#text = text;
    this.#name = name;
    this.#linesBefore = linesBefore;
    this.#budget = budget;
  }

  /** Each document's contents. Scalars are left as text. */
  *documents(): Generator<ParsedNode | null> {
    // The library's own check for repeated keys takes quadratic time, so the caller does that check.
    const composer = new this.#yaml.Composer({
      schema: 'failsafe',
      uniqueKeys: false,
      prettyErrors: false,
    });
    for (const token of this.#tokens()) {
      // Stray text after a document. An error inside that document comes earlier, so it is reported first.
      if (token.type === 'error') {
        yield* this.#checked(composer.end());
        this.#refuseSyntax('UNEXPECTED_TOKEN', token.offset);
      }
      yield* this.#checked(withoutStackTraces(() => [...composer.next(token)]));
    }
    yield* this.#checked(composer.end(true, this.#text.length));
  }

  /** `file:line` */
  place(offset: number): string {
    return `${this.#name}:${this.#linesBefore + this.#lines.linePos(offset).line}`;
  }

  refuse(offset: number, problem: string): never {
    throw new Error(`${this.place(offset)}: ${problem}.`);
  }

  *#checked(documents: Iterable<Document.Parsed>): Generator<ParsedNode | null> {
    for (const {
      errors: [error],
      contents,
    } of documents) {
      if (error) this.#refuseSyntax(error.code, error.pos[0]);
      yield contents;
    }
  }

  *#tokens(): Generator<CST.Token> {
    const { CST, Parser } = this.#yaml;
    const budget = this.#budget;
    let tokensBeforeDocument = budget.tokens;
    // The library also keeps an object for each line inside a value, so those lines count as tokens.
    const parser = new Parser((offset) => {
      budget.tokens++;
      this.#lines.addNewLine(offset);
    });
    this.#lines.addNewLine(0);
    let previous = '';
    for (const lexeme of lexLikeKubectl(this.#text)) {
      const at = parser.offset;
      if (lexeme.length > MAX_VALUE_MEBIBYTES * 2 ** 20)
        this.refuse(at, `a value is longer than ${MAX_VALUE_MEBIBYTES} MiB, or its quote is not closed`);
      const quoted = previous !== CST.SCALAR && /^["']/.test(lexeme);
      if (quoted && lexeme.includes('\n')) this.#longQuotes.push([at, at + lexeme.length]);
      for (const token of parser.next(quoted ? this.#decodeEarly(lexeme, at) : lexeme)) {
        if (token.type === 'document') tokensBeforeDocument = budget.tokens;
        yield token;
      }
      if (lexeme !== CST.SCALAR && lexeme !== '\n') budget.tokens++;
      previous = lexeme;

      // Besides the open collections, the stack holds the document and the current scalar.
      if (parser.stack.length > MAX_DEPTH + 2) this.refuse(at, TOO_DEEP);
      if (budget.tokens - tokensBeforeDocument > MAX_DOCUMENT_TOKENS) {
        const limit = MAX_DOCUMENT_TOKENS.toLocaleString('en');
        this.refuse(
          at,
          `one document has over ${limit} ${TOKENS}. If it is a List, give its items one by one, as jq '.items[]' prints them`,
        );
      }
      if (budget.tokens > MAX_TOKENS)
        this.refuse(
          at,
          `the input has over ${MAX_TOKENS.toLocaleString('en')} ${TOKENS} in all. Give it in parts`,
        );
    }
    yield* parser.end();
  }

  /**
   * The library builds a double-quoted value by adding one character at a time, and V8 keeps such a string as a chain
   * of 32 bytes for each character. The chains of a whole document would be alive at once: 1 GiB for 30 MiB of JSON.
   * So each longer value is decoded here and copied to a flat string, and the parser gets it in single quotes, which
   * cost nothing. A value with an error goes to the parser as it is, to be reported.
   */
  #decodeEarly(source: string, offset: number): string {
    if (source[0] !== '"' || source.length < 24) return source;
    let valid = true;
    const token = { type: 'double-quoted-scalar', source, offset, indent: 0 } as const;
    const { value } = this.#yaml.CST.resolveAsScalar(token, true, () => (valid = false));
    if (!valid) return source;
    this.decoded.set(offset, structuredClone(value));
    return `'${source.slice(1, -1).replaceAll("'", '"')}'`;
  }

  /** A quote that is not closed runs on to the next quote, so the parser fails lines later. Blame where it opened. */
  #refuseSyntax(code: ErrorCode, at: number): never {
    const [opened] = this.#longQuotes.find(([start, end]) => start <= at && at <= end) ?? [];
    if (opened !== undefined && code !== 'BAD_DQ_ESCAPE')
      this.refuse(opened, 'a quote on this line is not closed');
    // Both come with text that is copied from a web page, and the first cannot be seen.
    const [line = ''] = this.#text.slice(this.#text.lastIndexOf('\n', at - 1) + 1).split('\n', 1);
    if (/(^ *|:)\u00A0/.test(line))
      this.refuse(at, 'this line has a no-break space (U+00A0). Type a plain space');
    if (line.startsWith('```')) this.refuse(at, 'this is a Markdown fence. Remove it');
    this.refuse(at, PROBLEMS[code] ?? `this is not valid YAML or JSON. ${CHECK_LINE}`);
  }
}

/** The library makes an Error for every fault in a document. With stacks, those of `[,,,,…]` would fill the heap. */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
