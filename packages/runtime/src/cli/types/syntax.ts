// Puts a CRD's text into TypeScript source. A CRD is someone else's file, so none of its text may become code.
import { printable } from '../terminal.ts';

/** The names that a module has declared so far. */
export class Names {
  /** For each name that is taken, the number to try next after it. */
  readonly #taken = new Map<string, number>();

  /** `wanted` if it is free, and otherwise `wanted` with a number after it. */
  take(wanted: string): string {
    let name = wanted;
    for (let next = this.#taken.get(wanted); this.#taken.has(name); this.#taken.set(wanted, ++next!))
      name = `${wanted}${next}`;
    this.#taken.set(name, 2);
    return name;
  }
}

/** Only letters and digits remain: 'cert-manager.io' becomes 'CertManagerIo'. */
export function pascalCase(text: string): string {
  return (text.match(/[a-zA-Z0-9]+/g) ?? []).map((word) => word[0]!.toUpperCase() + word.slice(1)).join('');
}

export function literal(value: string | number | boolean): string {
  if (typeof value !== 'string') return String(value);
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(/\\.|'/g, (text) => ({ '\\"': '"', "'": "\\'" })[text] ?? text);
  return `'${printable(escaped)}'`;
}

export function propertyKey(name: string): string {
  return /^[a-zA-Z_$][\w$]*$/.test(name) ? name : literal(name);
}

/** A doc comment with a line break after it, or nothing if there is no text. */
export function docComment(paragraphs: readonly (string | null | undefined)[], indent = ''): string {
  const text = paragraphs
    .map((paragraph) => paragraph?.trim())
    .filter(Boolean)
    .join('\n\n');
  if (!text) return '';
  const lines = text.split(/\r\n|[\r\n\u2028\u2029]/).map((line) =>
    printable(line.trimEnd())
      // A path such as /api/*/pods would end the comment.
      .replaceAll('*/', '*\\/')
      // The compiler acts on some tags, such as the one that expects an error, and editors hide the text after others.
      .replace(/(?<!\w)@/g, '\\@'),
  );
  if (lines.length === 1) return `${indent}/** ${lines[0]} */\n`;
  return `${indent}/**\n${lines.map((line) => `${`${indent} * ${line}`.trimEnd()}\n`).join('')}${indent} */\n`;
}
