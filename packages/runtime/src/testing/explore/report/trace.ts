/** The longest cycle that is looked for: one reconcile's requests, its error, and the wait before the retry. */
const MAX_CYCLE = 24;
/** Two equal lines in a row read more easily than a note about them. */
const MIN_SAVED_LINES = 2;

/** Replaces each stretch that repeats itself, such as a failing reconcile's retries, by its first round and a count. */
export function foldRepeats(trace: readonly string[]): string[] {
  // Retries differ in how long they waited, and in the uids and versions that their errors quote.
  const gists = trace.map((line) =>
    line.replace(/^\d+ seconds/, '').replace(/(?<= threw: .*)[\da-f-]*\d[\da-f-]*/g, ''),
  );
  const folded: string[] = [];
  for (let start = 0; start < trace.length;) {
    const { length, repeats } = bestCycleAt(gists, start);
    folded.push(...trace.slice(start, start + length));
    if (repeats > 0) {
      const what = length === 1 ? 'that line' : `those ${length} lines`;
      folded.push(`(${what} ${repeats === 1 ? 'once more' : `${repeats} more times`})`);
    }
    start += length * (1 + repeats);
  }
  return folded;
}

/** The cycle that starts here and saves the most lines. Without one, this line alone. */
function bestCycleAt(gists: readonly string[], start: number) {
  let best = { length: 1, repeats: 0 };
  for (let length = 1; length <= MAX_CYCLE; length++) {
    let end = start + length;
    while (end < gists.length && gists[end] === gists[end - length]) end++;
    const repeats = Math.floor((end - start) / length) - 1;
    if (length * repeats >= Math.max(MIN_SAVED_LINES, best.length * best.repeats + 1))
      best = { length, repeats };
  }
  return best;
}
