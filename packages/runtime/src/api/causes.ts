// Puts the causes of a 422 into few words. The server writes each as `<kind of problem>: <rejected value>: <detail>`,
// and the value may be a whole Pod template, so what a person needs comes after kilobytes that they do not.
import type { StatusCause } from '../model/errors.ts';

const MAX_CAUSES = 5;
const MAX_LENGTH = 260;

/** What is wrong, without any rejected object or list, and without the diff that follows some messages. */
export function gistOf({ reason, message }: StatusCause): string {
  const [line = ''] = (message || reason || '').split('\n', 1);
  const [start, end] = [line.indexOf('{'), line.lastIndexOf('}')];
  const quotesObject = line.length > MAX_LENGTH && start >= 0 && end > start;
  const short = quotesObject ? `${line.slice(0, start)}{…}${line.slice(end + 1)}` : line;
  if (short.length <= MAX_LENGTH) return short;
  return `${short.slice(0, MAX_LENGTH / 4)} … ${short.slice((-3 * MAX_LENGTH) / 4)}`;
}

/** Such as `spec.replicas: Invalid value: -1: must be greater than or equal to 0`. The error's `causes` stay whole. */
export function summaryOf(causes: readonly StatusCause[]): string {
  // One missing field, such as a union's discriminator, can bring many other causes with it, so those come first.
  const isMissing = ({ reason }: StatusCause) => Number(reason === 'FieldValueRequired');
  const all = new Set(
    causes
      .toSorted((a, b) => isMissing(b) - isMissing(a))
      .map((cause) => [fieldOf(cause), gistOf(cause)].filter(Boolean).join(': ')),
  );
  const more = all.size > MAX_CAUSES ? [`and ${all.size - MAX_CAUSES} more`] : [];
  return [...[...all].slice(0, MAX_CAUSES), ...more].join('; ');
}

/** A rule on the whole of a custom resource has no field, which the server spells as Go does. */
export function fieldOf({ field }: StatusCause): string | undefined {
  return field && field !== '<nil>' ? field : undefined;
}
