// Reads YAML and JSON as kubectl does. An error gives the place and never the text, which may be a Secret.
import { Composer, isAlias, isScalar, isSeq, LineCounter, Parser } from 'yaml';
import type { CST, ErrorCode, ParsedNode, Scalar, YAMLError, YAMLMap } from 'yaml';
import { isRecord } from '../../util/options.ts';
import { kubectlLexer } from './yaml-lexer.ts';
import { plainScalar } from './yaml-scalars.ts';

export interface Found {
  readonly manifest: object;
  /** `file:line` */
  readonly origin: string;
}

/** Shared by all the files of one run. */
export interface Budget {
  /** Roughly how many bytes of JSON the aliases so far stand for. */
  expanded: number;
}

const MAX_DEPTH = 200;
const MAX_EXPANDED_MEBIBYTES = 8;
const TOO_DEEP = `this is nested more than ${MAX_DEPTH} levels deep`;
const CHECK_LINE = 'Check the indentation, and quote a value that holds ": " or starts with a symbol';
/** The parser's own messages quote the text. */
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'a tab is used as indentation. Use spaces',
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  BAD_DQ_ESCAPE: 'a backslash starts an unknown escape. Double it, or use single quotes',
  MISSING_CHAR: 'a quote, bracket, comma, colon or space is missing here or just before',
};

export function parseManifests(text: string, name: string, budget: Budget = { expanded: 0 }): Found[] {
  // Files that were joined with `cat` have a byte order mark each.
  const clean = text.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, '');
  let linesBefore = 0;
  return splitJsonStream(clean).flatMap((part) => {
    const reader = new Reader(name, linesBefore, budget);
    linesBefore += part.split('\n').length - 1;
    return reader.read(part);
  });
}

/** JSON is YAML, but several JSON objects in a row, as `jq` prints them, are not. */
function splitJsonStream(text: string): string[] {
  if (!/^\s*\{\s*"/.test(text)) return [text];
  const starts = [0];
  let depth = 0;
  let inString = false;
  for (let i = 0, last = ''; i < text.length; i++) {
    const character = text[i]!;
    if (inString && character === '\\') i++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '}') depth--;
    else if (!inString && character === '{' && depth++ === 0 && last === '}') starts.push(i);
    if (character > ' ') last = character;
  }
  return starts.map((start, index) => text.slice(start, starts[index + 1]));
}

/** A value, with how large and how deep it is once every alias in it is written out. */
interface Measured {
  readonly value: unknown;
  readonly size: number;
  readonly depth: number;
}

class Reader {
  readonly #name: string;
  readonly #linesBefore: number;
  readonly #budget: Budget;
  readonly #lines = new LineCounter();
  readonly #anchors = new Map<string, Measured>();
  /** Where each quoted value of several lines starts and ends. */
  readonly #longQuotes: [number, number][] = [];
  readonly #offsets = new WeakMap<object, number>();

  constructor(name: string, linesBefore: number, budget: Budget) {
    this.#name = name;
    this.#linesBefore = linesBefore;
    this.#budget = budget;
  }

  read(text: string): Found[] {
    const found: Found[][] = [];
    // The library's own check for repeated keys takes quadratic time.
    const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
    for (const { errors, contents } of composer.compose(this.#tokens(text), true, text.length)) {
      // kubectl takes a comment straight after a quote or a bracket.
      const error = errors.find(({ message }) => !message.startsWith('Comments must be separated'));
      if (error) this.#refuseSyntax(error);
      this.#anchors.clear();
      const { value } = this.#node(contents);
      if (value !== null) found.push(this.#objectsIn(value, contents!.range[0]));
    }
    return found.flat();
  }

  *#tokens(text: string): Generator<CST.Token> {
    const parser = new Parser(this.#lines.addNewLine);
    this.#lines.addNewLine(0);
    for (const lexeme of kubectlLexer().lex(text)) {
      if (/^["'].*\n/.test(lexeme)) this.#longQuotes.push([parser.offset, parser.offset + lexeme.length]);
      yield* parser.next(lexeme);
      // The stack also holds the document and the current scalar.
      if (parser.stack.length > MAX_DEPTH + 2) this.#refuse(parser.offset, TOO_DEEP);
    }
    yield* parser.end();
  }

  /** A quote that is not closed runs on to the next one, and only there does the text stop making sense. */
  #refuseSyntax({ code, pos: [at] }: YAMLError): never {
    const [opened] = this.#longQuotes.find(([start, end]) => start <= at && at <= end) ?? [];
    if (opened !== undefined && code !== 'BAD_DQ_ESCAPE')
      this.#refuse(opened, 'a quote on this line is not closed');
    this.#refuse(at, PROBLEMS[code] ?? `this is not valid YAML or JSON. ${CHECK_LINE}`);
  }

  #objectsIn(value: unknown, near: number, implied: object = {}): Found[] {
    if (!isRecord(value))
      this.#refuse(near, 'this is not a Kubernetes object. Separate objects with ---, or put them in a List');
    const offset = this.#offsets.get(value) ?? near;
    const { apiVersion, kind, items } = value;
    if (typeof kind !== 'string' || !kind.endsWith('List') || !(Array.isArray(items) || items === null))
      return [{ manifest: { ...implied, ...value }, origin: this.#place(offset) }];
    // The items of a typed list, as the server sends it, do not repeat their kind.
    const ofItems = kind === 'List' ? {} : { apiVersion, kind: kind.slice(0, -'List'.length) };
    return (items ?? []).flatMap((item: unknown) => this.#objectsIn(item, offset, ofItems));
  }

  #node(node: ParsedNode | null): Measured {
    if (!node) return { value: null, size: 4, depth: 0 };
    const [offset] = node.range;
    if (isAlias(node)) return this.#alias(node.source, offset);
    if (
      node.tag &&
      !/^(!|tag:yaml.org,2002:(str|int|float|bool|null|binary|timestamp|map|seq|merge))$/.test(node.tag)
    )
      this.#refuse(offset, "a tag is not understood. Quote a value that starts with '!'");

    let result: Measured;
    if (isScalar(node)) result = { value: this.#scalar(node), size: node.source.length + 3, depth: 0 };
    else if (isSeq(node)) {
      const items = node.items.map((item) => this.#node(item));
      result = holding(
        items.map(({ value }) => value),
        items,
      );
    } else result = this.#map(node);
    if (result.depth > MAX_DEPTH) this.#refuse(offset, TOO_DEEP);
    if (node.anchor) this.#anchors.set(node.anchor, result);
    return result;
  }

  #alias(anchor: string, offset: number): Measured {
    const target = this.#anchors.get(anchor);
    if (!target)
      this.#refuse(offset, "an alias has no complete anchor before it. Quote a value that starts with '*'");
    this.#budget.expanded += target.size;
    if (this.#budget.expanded > MAX_EXPANDED_MEBIBYTES * 2 ** 20)
      this.#refuse(offset, `aliases expand to more than ${MAX_EXPANDED_MEBIBYTES} MiB`);
    return target;
  }

  #scalar({ source, tag, type, range }: Scalar.Parsed): unknown {
    if (tag?.endsWith('binary')) return Buffer.from(source, 'base64').toString();
    if (tag ? !/int|float|bool|null/.test(tag) : type !== 'PLAIN') return source;
    const value = plainScalar(source);
    if (Number.isNaN(value)) this.#refuse(range[0], 'JSON has no infinity or NaN. Quote the value');
    return value;
  }

  #map(node: YAMLMap.Parsed): Measured {
    const entries = new Map<string, unknown>();
    const written = new Set<string>();
    const parts: Measured[] = [];
    for (const pair of node.items) {
      const offset = (pair.key as ParsedNode | null)?.range[0] ?? node.range[0];
      const [key, child] = [this.#node(pair.key), this.#node(pair.value)];
      parts.push(key, child);
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && key.value === '<<') {
        // Of several merged maps the first wins. As in kubectl, they override the keys above the `<<`.
        for (const source of [child.value].flat().reverse()) {
          if (!isRecord(source)) this.#refuse(offset, "'<<' takes a map, or a list of maps");
          for (const [name, value] of Object.entries(source)) entries.set(name, value);
        }
        continue;
      }
      if (typeof key.value === 'object')
        this.#refuse(offset, 'a key is not a string. If this is a {{ template }}, render it first');
      const name = String(key.value as string);
      if (written.has(name))
        this.#refuse(offset, 'this key is repeated. Remove one, or put --- between two objects');
      written.add(name);
      entries.set(name, child.value);
    }
    const value = Object.fromEntries(entries);
    this.#offsets.set(value, node.range[0]);
    return holding(value, parts);
  }

  #place(offset: number): string {
    return `${this.#name}:${this.#linesBefore + this.#lines.linePos(offset).line}`;
  }

  #refuse(offset: number, problem: string): never {
    throw new Error(`${this.#place(offset)}: ${problem}.`);
  }
}

function holding(value: unknown, parts: Measured[]): Measured {
  const size = parts.reduce((sum, part) => sum + part.size, 2);
  return { value, size, depth: 1 + parts.reduce((most, part) => Math.max(most, part.depth), 0) };
}
