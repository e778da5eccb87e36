// Turns text into the `yaml` library's syntax trees, one for each document, within limits that bound its memory.
// An error gives the place and never the text, which may be a password. The library's own messages quote the text.
import type { CST, Document, ErrorCode, ParsedNode, YAMLSeq } from 'yaml';
import { loadYaml } from '../on-demand.cjs';
import { lexLikeKubectl } from './lexer.ts';

export const MAX_DEPTH = 200;
export const TOO_DEEP = `this is nested more than ${MAX_DEPTH} levels deep`;
export const REPEATED_KEY = 'this key is repeated. Remove one, or put --- between two objects';
/** The library keeps objects for each token that it holds. The largest CRDs have about 100,000 tokens. */
const MAX_HELD_TOKENS = 1_000_000;
/** The finished items of a list are taken from the parser whenever they come to this many tokens. */
const BATCH_TOKENS = 10_000;
/** The API server takes at most 3 MiB in one request. */
const MAX_VALUE_MEBIBYTES = 4;

const CHECK_LINE = 'Check the indentation, and quote a value that holds ": " or starts with a symbol';
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'a tab is used as indentation. Use spaces',
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  BAD_DQ_ESCAPE: 'a backslash starts an unknown escape. Double it, or use single quotes',
  MISSING_CHAR: 'a quote, bracket, comma, colon or space is missing here or just before',
};

/** A document's contents, or some finished items of a list in the document that comes next. Scalars are left as text. */
type Piece = { readonly contents: ParsedNode | null } | { readonly batch: YAMLSeq.Parsed };

export class YamlSource {
  readonly #text: string;
  readonly #name: string;
  readonly #linesBefore: number;
  readonly #yaml = loadYaml();
  readonly #lines = new this.#yaml.LineCounter();
  /** Where each quoted value of several lines starts and ends. */
  readonly #longQuotes: [number, number][] = [];
  /** Where the text stopped being JSON, if it began as JSON. */
  #notJsonAt: number | undefined;
  /** The double-quoted values that were decoded early, by offset. */
  readonly decoded = new Map<number, string>();

  constructor(text: string, name: string, linesBefore: number) {
    this.#text = text;
    this.#name = name;
    this.#linesBefore = linesBefore;
    let start = 0;
    do this.#lines.addNewLine(start);
    while ((start = text.indexOf('\n', start) + 1) > 0);
  }

  *pieces(notJsonAt?: number): Generator<Piece> {
    this.#notJsonAt = notJsonAt;
    this.#refuseLongStretch();
    const composer = this.#composer();
    for (const token of this.#tokens()) {
      if (token.type !== 'error' && token.type !== 'block-seq') {
        yield* this.#checked(withoutStackTraces(() => [...composer.next(token)]));
        continue;
      }
      // The composer holds a document back until the next one. It comes earlier in the text, so it goes first.
      yield* this.#checked(composer.end());
      if (token.type === 'error') this.#refuseSyntax('UNEXPECTED_TOKEN', token.offset);
      const alone: CST.Document = { type: 'document', offset: token.offset, start: [], value: token };
      for (const { contents } of this.#checked(
        withoutStackTraces(() => [...this.#composer().compose([alone])]),
      ))
        yield { batch: contents as YAMLSeq.Parsed };
    }
    yield* this.#checked(composer.end(true, this.#text.length));
  }

  /** How many lines of the file come before the text that follows this one. */
  get linesUpToEnd(): number {
    return this.#linesBefore + this.#lines.lineStarts.length - 1;
  }

  /** `file:line` */
  place(offset: number): string {
    return `${this.#name}:${this.#linesBefore + this.#lines.linePos(offset).line}`;
  }

  refuse(offset: number, problem: string): never {
    throw new Error(`${this.place(offset)}: ${problem}.`);
  }

  #composer() {
    // The library's own check for repeated keys takes quadratic time, so the caller does that check.
    return new this.#yaml.Composer({ schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  }

  *#checked(documents: Iterable<Document.Parsed>): Generator<{ contents: ParsedNode | null }> {
    for (const {
      errors: [error],
      contents,
    } of documents) {
      if (error) this.#refuseSyntax(error.code, error.pos[0]);
      yield { contents };
    }
  }

  /**
   * The parser yields a document only at its end, and `kubectl get -o yaml` prints a whole cluster as one document.
   * So the finished items of a long list are taken out of the unfinished tree, and yielded as lists of their own.
   */
  *#tokens(): Generator<CST.Token> {
    const { CST, Parser } = this.#yaml;
    let held = 0;
    const heldBeforeBatch = new WeakMap<CST.Token, number>();
    let firstAnchor = Infinity;
    // The library also keeps an object for each line inside a value, so those lines count as tokens.
    const parser = new Parser(() => held++);
    let previous = '';
    for (const lexeme of lexLikeKubectl(this.#text)) {
      const at = parser.offset;
      if (lexeme.length > MAX_VALUE_MEBIBYTES * 2 ** 20)
        this.refuse(at, `a value is longer than ${MAX_VALUE_MEBIBYTES} MiB, or its quote is not closed`);
      const isText = previous === CST.SCALAR;
      const quoted = !isText && /^["']/.test(lexeme);
      if (quoted && lexeme.includes('\n')) this.#longQuotes.push([at, at + lexeme.length]);
      for (const token of parser.next(quoted ? this.#decodeEarly(lexeme, at) : lexeme)) {
        if (token.type === 'document') [held, firstAnchor] = [0, Infinity];
        yield token;
      }
      if (lexeme !== CST.SCALAR && lexeme !== '\n') held++;
      if (!isText && lexeme[0] === '&') firstAnchor = Math.min(firstAnchor, at);
      previous = lexeme;

      // Besides the open collections, the stack holds the document and the current scalar.
      if (parser.stack.length > MAX_DEPTH + 2) this.refuse(at, TOO_DEEP);
      if (held > MAX_HELD_TOKENS) this.#refuseSize(at);

      // A dash finishes the items before it. They must wait if they could refer to an anchor above the list.
      const list = !isText && lexeme === '-' ? parser.stack.at(-1) : undefined;
      if (list?.type !== 'block-seq' || firstAnchor < list.offset) continue;
      const before = heldBeforeBatch.get(list);
      if (before === undefined) heldBeforeBatch.set(list, held);
      else if (held - before > BATCH_TOKENS) {
        yield { ...list, items: list.items.splice(0, list.items.length - 1) };
        held = before;
      }
    }
    yield* parser.end();
  }

  /**
   * The parser would take seconds to reach its limit. Nothing is released between two lines that start with a dash,
   * so a stretch that has too many tokens can be refused at once by the lexer, which is faster and keeps nothing.
   */
  #refuseLongStretch(): void {
    let start = 0;
    for (const { index: end } of this.#text.matchAll(/(?<=\n)(?:---| *-\s)|$/g)) {
      if (end - start > MAX_HELD_TOKENS) {
        let tokens = 0;
        for (const lexeme of lexLikeKubectl(this.#text.slice(start, end)))
          if (lexeme !== this.#yaml.CST.SCALAR && ++tokens > MAX_HELD_TOKENS) this.#refuseSize(start);
      }
      start = end;
    }
  }

  #refuseSize(at: number): never {
    const size = `over ${MAX_HELD_TOKENS.toLocaleString('en')} tokens (words, symbols, spaces and line ends)`;
    if (this.#notJsonAt !== undefined)
      this.refuse(this.#notJsonAt, `this is not valid JSON, and with ${size} it cannot be read as YAML`);
    this.refuse(at, `one YAML document has ${size}. Put --- between its objects, or give it as JSON`);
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
