// Reads YAML and JSON into plain values, as kubectl does. Manifests and kubeconfigs both come through here.
import type { ParsedNode, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { loadYaml } from '../on-demand.cjs';
import { isRecord } from '../options.ts';
import { Budget } from './budget.ts';
import { JsonReader } from './json.ts';
import { MAX_DEPTH, REPEATED_KEY, TOO_DEEP, YamlSource } from './parse.ts';
import { plainScalar } from './scalars.ts';

const STARTS_AS_JSON = /^\s*\{\s*"/;
const KNOWN_TAG = /^(!|tag:yaml.org,2002:(str|int|float|bool|null|binary|timestamp|map|seq|merge))$/;

interface ReadOptions {
  readonly budget?: Budget | undefined;
  /** Lets the last of a repeated key win, and ignores unknown tags, where a manifest is refused for either. */
  readonly lenient?: boolean;
  /** Under these keys, a word such as `no` or `0123` stays text. */
  readonly textKeys?: ReadonlySet<string>;
}

export interface YamlDocument {
  readonly value: unknown;
  /** `file:line` of a map in the document, or of the document itself for anything else. */
  readonly placeOf: (part: unknown) => string;
}

/** Yields each document that is not empty. `name` is for errors, which never quote the text. */
export function* readYaml(text: string, name: string, options: ReadOptions = {}): Generator<YamlDocument> {
  const { budget = new Budget() } = options;
  // Files that were joined with `cat` have a byte order mark each.
  const clean = text.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, '');
  budget.addText(clean, (problem) => {
    throw new Error(`${name}: ${problem}.`);
  });

  let linesBefore = 0;
  for (const part of splitJsonStream(clean)) {
    const source = new YamlSource(part, name, linesBefore);
    linesBefore = source.linesUpToEnd;
    const json = new JsonReader(part, source, budget, options.lenient ?? false);
    const values = json.documents();
    const document = (value: unknown, offsets: Map<unknown, number>, start = offsets.get(value)!) => ({
      value,
      placeOf: (map: unknown) => source.place(offsets.get(map) ?? start),
    });
    if (values) {
      for (const value of values) yield document(value, json.offsets);
      continue;
    }

    let builder = new ValueBuilder(source, budget, options);
    for (const piece of source.pieces(STARTS_AS_JSON.test(part) ? json.offset : undefined)) {
      if ('batch' in piece) {
        builder.addItems(piece.batch);
        continue;
      }
      const { value } = builder.build(piece.contents);
      if (value !== null) yield document(value, builder.offsets, piece.contents!.range[0]);
      builder = new ValueBuilder(source, budget, options);
    }
  }
}

/** JSON is YAML, but several JSON objects in a row, as `jq` prints them, are not. */
function* splitJsonStream(text: string): Generator<string> {
  let start = 0;
  if (STARTS_AS_JSON.test(text)) {
    let depth = 0;
    let inString = false;
    for (let i = 0, last = ''; i < text.length; i++) {
      const character = text[i]!;
      if (inString && character === '\\') i++;
      else if (character === '"') inString = !inString;
      else if (!inString && character === '}') depth--;
      else if (!inString && character === '{' && depth++ === 0 && last === '}')
        yield text.slice(start, (start = i));
      if (character > ' ') last = character;
    }
  }
  yield text.slice(start);
}

/** A value, with how large and how deep it is once every alias in it is written out. */
interface Measured {
  readonly value: unknown;
  readonly size: number;
  readonly depth: number;
}

/** Builds the value of one document. */
class ValueBuilder {
  /** Where each map starts. */
  readonly offsets = new Map<unknown, number>();
  readonly #yaml = loadYaml();
  readonly #source: YamlSource;
  readonly #budget: Budget;
  readonly #options: ReadOptions;
  readonly #anchors = new Map<string, Measured>();
  /** The batches so far of each unfinished list, by its offset. */
  readonly #batches = new Map<number, Measured[]>();

  constructor(source: YamlSource, budget: Budget, options: ReadOptions) {
    this.#source = source;
    this.#budget = budget;
    this.#options = options;
  }

  /** Builds the next items of a list. The last ones come with the rest of the document. */
  addItems(list: YAMLSeq.Parsed, asText = false): Measured[] {
    const items = list.items.map((item) => this.build(item, asText));
    const batches = this.#batches.get(list.range[0]) ?? [];
    batches.push(
      holding(
        items.map(({ value }) => value),
        items,
      ),
    );
    this.#batches.set(list.range[0], batches);
    return batches;
  }

  build(node: ParsedNode | null, asText = false): Measured {
    if (!node) return { value: null, size: 4, depth: 0 };
    const [offset] = node.range;
    if (this.#yaml.isAlias(node)) return this.#alias(node.source, offset);
    if (node.tag && !KNOWN_TAG.test(node.tag) && !this.#options.lenient)
      this.#source.refuse(offset, "a tag is not understood. Quote a value that starts with '!'");

    let result: Measured;
    if (this.#yaml.isScalar(node))
      result = { value: this.#scalar(node, asText), size: node.source.length + 3, depth: 0 };
    else if (this.#yaml.isSeq(node)) {
      const batches = this.addItems(node, asText);
      this.#batches.delete(offset);
      const whole = holding(([] as unknown[]).concat(...batches.map(({ value }) => value)), batches);
      // The batches are parts of one list, and not a level of their own.
      result = { ...whole, depth: whole.depth - 1 };
    } else result = this.#map(node);
    if (result.depth > MAX_DEPTH) this.#source.refuse(offset, TOO_DEEP);
    if (node.anchor) this.#anchors.set(node.anchor, result);
    return result;
  }

  #alias(anchor: string, offset: number): Measured {
    const target = this.#anchors.get(anchor);
    if (!target)
      this.#source.refuse(
        offset,
        "an alias has no complete anchor before it. Quote a value that starts with '*'",
      );
    this.#budget.addAlias(target.size, (problem) => this.#source.refuse(offset, problem));
    return target;
  }

  #scalar({ source, tag, type, range: [offset] }: Scalar.Parsed, asText: boolean): unknown {
    const text = this.#source.decoded.get(offset) ?? source;
    this.#source.decoded.delete(offset);
    if (tag?.endsWith(':binary')) return Buffer.from(text, 'base64').toString();
    if (tag ? !/:(int|float|bool|null)$/.test(tag) : type !== 'PLAIN') return text;
    const value = plainScalar(text);
    if (asText && value !== null) return text;
    if (Number.isNaN(value)) this.#source.refuse(offset, 'JSON has no infinity or NaN. Quote the value');
    return value;
  }

  #map(node: YAMLMap.Parsed): Measured {
    const entries = new Map<string, unknown>();
    const written = new Set<string>();
    const parts: Measured[] = [];
    for (const pair of node.items) {
      const offset = (pair.key as ParsedNode | null)?.range[0] ?? node.range[0];
      const key = this.build(pair.key);
      const child = this.build(pair.value, this.#options.textKeys?.has(key.value as string));
      parts.push(key, child);
      if (this.#yaml.isScalar(pair.key) && pair.key.type === 'PLAIN' && key.value === '<<') {
        // Of several merged maps the first wins. As in kubectl, they override the keys above the `<<`.
        for (const merged of [child.value].flat().reverse()) {
          if (!isRecord(merged)) this.#source.refuse(offset, "'<<' takes a map, or a list of maps");
          for (const [name, value] of Object.entries(merged)) entries.set(name, value);
        }
        continue;
      }
      if (typeof key.value === 'object')
        this.#source.refuse(offset, 'a key is not a string. If this is a {{ template }}, render it first');
      const name = String(key.value as string);
      if (written.has(name) && !this.#options.lenient) this.#source.refuse(offset, REPEATED_KEY);
      written.add(name);
      entries.set(name, child.value);
    }
    const value = this.#budget.newMap(entries, (problem) => this.#source.refuse(node.range[0], problem));
    this.offsets.set(value, node.range[0]);
    return holding(value, parts);
  }
}

function holding(value: unknown, parts: Measured[]): Measured {
  const size = parts.reduce((sum, part) => sum + part.size, 2);
  return { value, size, depth: 1 + parts.reduce((most, part) => Math.max(most, part.depth), 0) };
}
