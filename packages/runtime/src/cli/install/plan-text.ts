// A plan as text. What is hard to undo comes first, then a line for each object with its diff, then the totals.
import { styleText } from 'node:util';
import { isCrd, labelOf } from '../../install/bundle.ts';
import { changesBetween, type Change } from '../../install/changes.ts';
import type { InstallStep } from '../../install/steps.ts';
import { withBigInts } from '../../install/view.ts';
import { printable } from '../terminal.ts';
import { diffLines, yamlLines } from './diff-text.ts';

const COLOURS: Record<string, 'green' | 'red' | 'yellow' | 'cyan'> = {
  '+': 'green',
  '-': 'red',
  '!': 'yellow',
  '@': 'cyan',
};
/** A new release of a large CRD rewords hundreds of descriptions, which would bury the changes that do something. */
const MAX_DESCRIPTIONS = 10;

export function formatPlan(steps: readonly InstallStep[], server: string, full: boolean): string {
  const changes = steps.map(changesOf);
  const reworded = steps.flatMap((step, i) => (isCrd(step) ? changes[i]!.filter(isDescription) : []));
  const onlyCounted = new Set(!full && reworded.length > MAX_DESCRIPTIONS ? reworded : []);
  const sections = [
    steps.flatMap((step) =>
      under(
        step,
        step.warnings.flatMap((text) => `warning: ${text}`.split('\n')),
      ),
    ),
    steps.flatMap((step) => under(step, losses(step))),
    takeovers(steps),
    steps.flatMap((step, i) => stepLines(step, changes[i]!, onlyCounted, full)),
    [totals(steps, server)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(paint).join('\n').trimEnd())
    .join('\n\n');
}

export function changesOf({ action, before, after }: InstallStep): Change[] {
  return action === 'update' && before ? changesBetween(before, after) : [];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function under(step: InstallStep, notes: readonly string[]): string[] {
  return notes.length > 0 ? [labelOf(step.kind, step), ...notes.map((note) => `! ${note}`)] : [];
}

function losses(step: InstallStep): string[] {
  return [
    ...step.removes.map((field) => `removes ${field}`),
    ...contested(step).map(({ field, manager }) => `takes ${field} from "${manager}"`),
  ];
}

/** A manager that is taken over loses all its fields, so listing some of them would only repeat the diff. */
function contested({ takes, takesFieldsFrom }: InstallStep) {
  return takes.filter(({ manager }) => !takesFieldsFrom.includes(manager));
}

function takeovers(steps: readonly InstallStep[]): string[] {
  const managers = steps.flatMap(({ takesFieldsFrom }) => takesFieldsFrom);
  return Array.from(
    Map.groupBy(managers, (manager) => manager),
    ([manager, { length }]) => `! takes over ${counted(length, 'object')} from "${manager}"`,
  );
}

function stepLines(step: InstallStep, changes: Change[], onlyCounted: Set<Change>, full: boolean): string[] {
  const { action, before, after, takesFieldsFrom, validated } = step;
  const notes = [
    ...takesFieldsFrom.map((manager) => `taken over from "${manager}"`),
    ...(validated ? [] : ['not yet checked by the server']),
  ];
  const title = `${action} ${labelOf(step.kind, step)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
  if (action === 'unchanged') return [title];

  const shown = changes.filter((change) => !onlyCounted.has(change));
  const body = diffLines(shown, full);
  const reworded = changes.length - shown.length;
  if (reworded > 0)
    body.push(`@ ${counted(reworded, 'description')} in the schema reworded; --full shows them`);
  const whole = full ? yamlLines(withBigInts(after)).map((line) => (before ? ' ' : '+') + line) : [];
  const lines = [...body, ...(full && before ? ['@ the whole object, as it will be'] : []), ...whole];
  return lines.length > 0 ? [title, ...lines, ''] : [title];
}

/** Below `default` or `enum`, a key called `description` is part of a value. */
function isDescription({ type, path, after }: Change): boolean {
  const isValue = path.some(
    (key, i) => (key === 'default' || key === 'enum') && path[i - 1] !== 'properties',
  );
  return type !== 'remove' && path.at(-1) === 'description' && typeof after === 'string' && !isValue;
}

/** The end of a long plan is what stays on the screen, so it says whether there is something to scroll up for. */
function totals(steps: readonly InstallStep[], server: string): string {
  const count = (action: string) => steps.filter((step) => step.action === action).length;
  const sum = (of: (step: InstallStep) => readonly unknown[]) => steps.flatMap(of).length;
  const [removed, taken] = [sum(({ removes }) => removes), sum(contested)];
  const takenOver = steps.filter(({ takesFieldsFrom }) => takesFieldsFrom.length > 0).length;
  const warnings = sum((step) => step.warnings);
  return [
    `Plan for ${server}: ${count('create')} to create, ${count('update')} to update, ${count('unchanged')} unchanged.`,
    removed && `It removes ${counted(removed, 'field')}.`,
    taken && `It takes ${counted(taken, 'field')} from other managers.`,
    takenOver && `It takes over ${counted(takenOver, 'object')}.`,
    warnings && `See ${counted(warnings, 'warning')} at the top.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A key may hold a line break, and what follows it must not pass for a line of the plan. */
function paint(line: string): string {
  const text = printable(line).replaceAll('\n', '\\n');
  const colour = COLOURS[line.charAt(0)];
  return colour ? styleText(colour, text) : text;
}
