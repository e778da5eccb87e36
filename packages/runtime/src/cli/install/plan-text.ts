import { styleText } from 'node:util';
import { structuredPatch } from 'diff';
import { stringify as toYaml } from 'yaml';
import { stringify } from '../../util/exact-json.ts';
import { labelOf } from '../../install/bundle.ts';
import type { InstallStep } from '../../install/steps.ts';
import type { View } from '../../install/view.ts';
import { printable } from '../terminal.ts';

/** Finding the shortest diff takes quadratic time. Beyond this many changed lines, both sides are shown whole. */
const MAX_EDITS = 2000;
const COLOURS = { '+': 'green', '-': 'red', '!': 'yellow', '@': 'cyan' } as const;

export function formatPlan(steps: readonly InstallStep[], server: string): string {
  const count = (action: string) => steps.filter((step) => step.action === action).length;
  const taken = steps.flatMap(({ takes }) => takes).length;
  const summary =
    `Plan for ${server}: ${count('create')} to create, ${count('update')} to update, ${count('unchanged')} unchanged.` +
    (taken ? ` It takes ${taken} ${taken === 1 ? 'field' : 'fields'} from other managers.` : '');
  return [...steps.map(formatStep), summary].join('\n');
}

function formatStep(step: InstallStep): string {
  const title = printable(`${step.action} ${labelOf(step.kind, step)}`);
  if (step.action === 'unchanged') return title;
  const lines = [
    ...diff(step.before ? yamlOf(step.before) : '', yamlOf(step.after)),
    ...step.takes.map(({ field, manager }) => `! takes ${field} from "${manager}"`),
    ...(step.validated ? [] : ['! not yet checked by the server: it may need an earlier step']),
  ];
  return [styleText('bold', title), ...lines.map(paint), ''].join('\n');
}

function paint(line: string): string {
  const colour = COLOURS[line[0] as keyof typeof COLOURS] as (typeof COLOURS)['+'] | undefined;
  return colour ? styleText(colour, printable(line)) : printable(line);
}

function diff(before: string, after: string): string[] {
  const patch =
    before && structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDITS });
  const marked = (mark: string, text: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => mark + line);
  if (!patch) return [...marked('-', before), ...marked('+', after)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

function yamlOf(view: View): string {
  const exact: unknown = JSON.parse(stringify(view), (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && /^-?\d{16,}$/.test(context?.source ?? '') ? BigInt(context!.source!) : value,
  );
  return toYaml(exact, { lineWidth: 0, sortMapEntries: true, compat: 'yaml-1.1' });
}
