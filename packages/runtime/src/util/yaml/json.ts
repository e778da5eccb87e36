// Reads JSON straight into values. JSON is YAML too, but the YAML parser takes many times the time and memory, and
// `JSON.parse` rounds big integers, lets a repeated key pass and does not say on which line an object starts.
import type { Budget } from './budget.ts';
import { MAX_DEPTH, REPEATED_KEY, TOO_DEEP, type YamlSource } from './parse.ts';
import { plainScalar } from './scalars.ts';

const SPACE = /[ \t\n]*/y;
const WORD = /true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
const COMMENT_OR_SEPARATOR = /#[^\n]*|(?<![^\n])---(?!\S)/y;

class NotJson extends Error {}

export class JsonReader {
  /** Where each map starts. */
  readonly offsets = new Map<unknown, number>();
  /** How far the text has been read as JSON. */
  offset = 0;
  readonly #text: string;
  readonly #source: YamlSource;
  readonly #budget: Budget;
  readonly #lenient: boolean;

  constructor(text: string, source: YamlSource, budget: Budget, lenient: boolean) {
    this.#text = text;
    this.#source = source;
    this.#budget = budget;
    this.#lenient = lenient;
  }

  /** The objects in the text, which may have `---` and comments between them. Undefined if it holds anything else. */
  documents(): unknown[] | undefined {
    const documents: unknown[] = [];
    try {
      while (this.#peek()) {
        if (this.#peek() === '{') documents.push(this.#value(1));
        else this.#match(COMMENT_OR_SEPARATOR);
      }
      return documents;
    } catch (error) {
      if (!(error instanceof NotJson)) throw error;
      this.offsets.clear();
      return undefined;
    }
  }

  #value(depth: number): unknown {
    const first = this.#peek();
    if (first === '"') return this.#string();
    if (first !== '{' && first !== '[') return plainScalar(this.#match(WORD));
    if (depth > MAX_DEPTH) this.#source.refuse(this.offset, TOO_DEEP);
    return first === '{' ? this.#map(depth) : this.#list(depth);
  }

  #list(depth: number): unknown[] {
    const items: unknown[] = [];
    this.offset++;
    while (!this.#skip(']')) {
      if (items.length > 0) this.#expect(',');
      items.push(this.#value(depth + 1));
    }
    // An array that has grown keeps spare room for 16 more items, and its copy does not.
    return items.slice();
  }

  #map(depth: number): object {
    const entries = new Map<string, unknown>();
    const start = this.offset++;
    while (!this.#skip('}')) {
      if (entries.size > 0) this.#expect(',');
      const key = this.#string();
      if (entries.has(key) && !this.#lenient) this.#source.refuse(this.offset, REPEATED_KEY);
      this.#expect(':');
      entries.set(key, this.#value(depth + 1));
    }
    const map = this.#budget.newMap(entries, (problem) => this.#source.refuse(start, problem));
    this.offsets.set(map, start);
    return map;
  }

  #string(): string {
    const text = this.#text;
    if (this.#peek() !== '"') throw new NotJson();
    let end = this.offset + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
    try {
      const value = JSON.parse(text.slice(this.offset, ++end)) as string;
      this.offset = end;
      return value;
    } catch {
      throw new NotJson();
    }
  }

  /** Moves to the next character that is not a space, and returns it. */
  #peek(): string | undefined {
    if (this.#text.charCodeAt(this.offset) <= 0x20) this.#match(SPACE);
    return this.#text[this.offset];
  }

  #skip(symbol: string): boolean {
    const found = this.#peek() === symbol;
    if (found) this.offset++;
    return found;
  }

  #expect(symbol: string): void {
    if (!this.#skip(symbol)) throw new NotJson();
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.#text)) throw new NotJson();
    return this.#text.slice(this.offset, (this.offset = pattern.lastIndex));
  }
}
