// Changes as the lines of a diff: `@` and the path of a field's parent, then the field as YAML after `-` and `+`.
import { structuredPatch } from 'diff';
import { stringify as toYaml } from 'yaml';
import { fieldName, type Change } from '../../install/changes.ts';

/** How much is shown of a value that is added or removed as a whole, unless `--full` is given. */
const MAX_LINES = 20;
const MAX_COLUMNS = 200;
/** What is shown on each side of a change within a text. */
const CONTEXT = { lines: 2, columns: 40 };
/** Finding the shortest diff of a text takes quadratic time. Past this many edits, the text counts as replaced. */
const MAX_EDITS = 2000;

export function diffLines(changes: readonly Change[], full: boolean): string[] {
  let previous: string | undefined;
  return changes.flatMap((change) => {
    const parent = fieldName(change.path.slice(0, -1)) || '.';
    const heading = parent === previous ? [] : [`@ ${parent}`];
    previous = parent;
    const lines = linesOf(change, full);
    return [...heading, ...(full ? lines : lines.map(clipped))];
  });
}

export function yamlLines(value: unknown): string[] {
  const options = { lineWidth: 0, sortMapEntries: true, compat: 'yaml-1.1', aliasDuplicateObjects: false };
  return toYaml(value, options).split('\n').slice(0, -1);
}

function linesOf({ type, path, before, after }: Change, full: boolean): string[] {
  const last = path.at(-1)!;
  const key = typeof last === 'string' ? last : last.item;
  if (type === 'reorder') {
    const order = (names: unknown) => `${key}, in order: ${(names as unknown[]).join(', ')}`;
    return [`-  ${order(before)}`, `+  ${order(after)}`];
  }
  const side = (mark: string, value: unknown) => {
    if (value === undefined) return [];
    const lines = yamlLines(typeof last === 'string' ? { [last]: value } : [value]);
    return (full ? lines : shortened(lines)).map((line) => `${mark}  ${line}`);
  };
  if (typeof before === 'string' && typeof after === 'string') {
    const hunks = before.includes('\n') && after.includes('\n') ? textDiff(before, after, full) : undefined;
    if (hunks) return [`   ${key}: |`, ...hunks];
    if (!full && !`${before}${after}`.includes('\n')) {
      const [old, next] = fromFirstDifference(before, after);
      return [...side('-', old), ...side('+', next)];
    }
  }
  return [...side('-', before), ...side('+', after)];
}

/** For a file in a ConfigMap, say, of which one line changes. */
function textDiff(before: string, after: string, full: boolean): string[] | undefined {
  // The extra line break makes a change of the last one show as an empty line that comes or goes.
  const ending = before.endsWith('\n') && after.endsWith('\n') ? '' : '\n';
  const options = { context: CONTEXT.lines, maxEditLength: MAX_EDITS };
  const patch = structuredPatch('', '', before + ending, after + ending, '', '', options);
  return patch?.hunks.flatMap(({ newStart, lines }) => {
    const texts = lines.map((line) => line.slice(1));
    for (let i = 1; i < lines.length && !full; i++) {
      if (lines[i - 1]!.startsWith('-') && lines[i]!.startsWith('+'))
        [texts[i - 1], texts[i]] = fromFirstDifference(texts[i - 1]!, texts[i]!);
    }
    const marked = lines.map((line, i) => `${line.charAt(0)}    ${texts[i]}`);
    return newStart > 1 ? [`     … line ${newStart}`, ...marked] : marked;
  });
}

/**
 * Drops most of the start that two long lines share. Lines are clipped for display, so otherwise the two could look the
 * same.
 */
function fromFirstDifference(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (Math.max(a.length, b.length) <= MAX_COLUMNS / 2 || same <= CONTEXT.columns * 2) return [a, b];
  return [`…${a.slice(same - CONTEXT.columns)}`, `…${b.slice(same - CONTEXT.columns)}`];
}

function shortened(lines: string[]): string[] {
  if (lines.length <= MAX_LINES + 1) return lines;
  return [...lines.slice(0, MAX_LINES), `… ${lines.length - MAX_LINES} more lines; --full shows them`];
}

function clipped(line: string): string {
  if (line.length <= MAX_COLUMNS + CONTEXT.columns) return line;
  return `${line.slice(0, MAX_COLUMNS)}… ${line.length - MAX_COLUMNS} more characters; --full shows them`;
}
