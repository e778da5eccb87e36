// RE2 unrolls counted repeats, and refuses a pattern in which nested counts multiply to more than 1,000. The usual
// pattern for a domain, `([a-z]{1,63}\.){1,127}`, comes to 8,001. Repeats that stand side by side do not multiply, so
// such a repeat is rewritten as several smaller ones that match the same strings.

export const MAX_COPIES = 1000;
/** Splitting makes a pattern longer and slower to match, so it has a limit too. */
const MAX_COPIES_IF_SPLIT = 20_000;

/** A character, a class or a group, with its repeat if it has one. */
interface Part {
  readonly text: string;
  /** The highest product of nested counts in `text`. */
  readonly copies: number;
  /** The same before any repeat was split. */
  readonly unsplit: number;
}

/** The least and the most that a token such as `{2}`, `{2,}` or `{2,5}` allows. Undefined for any other token. */
export function countsOf(token: string): [min: number, max: number] | undefined {
  const [, min, max = min] = /^\{(\d+)(?:,(\d*))?\}$/.exec(token) ?? [];
  return min === undefined ? undefined : [Number(min), max ? Number(max) : Infinity];
}

/** Joins the tokens into a pattern that is within RE2's limit. Undefined if it has too many repeats even for that. */
export function splitRepeats(tokens: readonly string[]): string | undefined {
  /** The parts so far of the whole pattern, and of each group that is open. */
  const groups: Part[][] = [[]];
  for (const token of tokens) {
    if (token.startsWith('(')) groups.push([]);
    const parts = groups.at(-1)!;
    const counts = countsOf(token);
    const part =
      counts && parts.length > 0
        ? repeated(parts.pop()!, token, counts)
        : { text: token, copies: 1, unsplit: 1 };
    if (!part) return undefined;
    parts.push(part);
    if (token === ')' && groups.length > 1) {
      groups.pop();
      groups.at(-1)!.push(joined(parts));
    }
  }
  return joined(groups.flat()).text;
}

function joined(parts: readonly Part[]): Part {
  return parts.reduce(
    (all, part) => ({
      text: all.text + part.text,
      copies: Math.max(all.copies, part.copies),
      unsplit: Math.max(all.unsplit, part.unsplit),
    }),
    { text: '', copies: 1, unsplit: 1 },
  );
}

function repeated(part: Part, token: string, [min, max]: [number, number]): Part | undefined {
  const count = Math.max(1, max === Infinity ? min : max);
  const unsplit = part.unsplit * count;
  if (unsplit > MAX_COPIES_IF_SPLIT) return undefined;
  const step = Math.floor(MAX_COPIES / part.copies);
  // The `{1}` keeps a `?` that follows from making the whole optional: it only makes a repeat lazy.
  const text = count <= step ? part.text + token : `(?:${inSteps(part.text, min, max, step)}){1}`;
  return { text, copies: part.copies * Math.min(count, step), unsplit };
}

/** `text{min,max}` with no count above `step`: one full step and then the rest, or else less than a step. */
function inSteps(text: string, min: number, max: number, step: number): string {
  if (max <= step) return `${text}{${min},${max}}`;
  if (max === Infinity && min <= step) return `${text}{${min},}`;
  const stepAndRest = `${text}{${step}}${inSteps(text, Math.max(0, min - step), max - step, step)}`;
  return min >= step ? stepAndRest : `(?:${stepAndRest}|${text}{${min},${step - 1}})`;
}
