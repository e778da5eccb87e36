// The limits on all that is read together, which keep its values within a heap of 512 MiB.

/** Each value needs one of these marks, and they are quick to count. 32 MiB of manifests have about 2 million. */
const MARK = /[\n,[{]|[-?] /g;
const MAX_MARKS = 3_000_000;
/** A map takes far more memory than any other value. */
const MAX_MAPS = 750_000;
const MAX_EXPANDED_MEBIBYTES = 8;

type Refuse = (problem: string) => never;

/** What has been used so far. Files that are read together share one, so that many files cannot multiply a limit. */
export class Budget {
  #marks = 0;
  #maps = 0;
  #expanded = 0;

  addText(text: string, refuse: Refuse): void {
    for (const mark = new RegExp(MARK); mark.test(text);)
      if (++this.#marks > MAX_MARKS) refuse(tooMany(MAX_MARKS, 'lines, commas, dashes and opening brackets'));
  }

  /** An alias shares its anchor's value, which is free here. It is written out in full when it is sent, so it counts. */
  addAlias(bytes: number, refuse: Refuse): void {
    if ((this.#expanded += bytes) > MAX_EXPANDED_MEBIBYTES * 2 ** 20)
      refuse(`aliases expand to more than ${MAX_EXPANDED_MEBIBYTES} MiB`);
  }

  newMap(entries: ReadonlyMap<string, unknown>, refuse: Refuse): object {
    if (++this.#maps > MAX_MAPS) refuse(tooMany(MAX_MAPS, 'maps'));
    const keys = [...entries.keys()];
    if (!keys.some((key) => /^\d+$/.test(key))) return Object.fromEntries(entries);
    // Given a key such as the port "1000", V8 makes room for every index below it: 12 kB. `JSON.parse` does not.
    const map = JSON.parse(`{${keys.map((key) => `${JSON.stringify(key)}:0`).join()}}`) as Record<
      string,
      unknown
    >;
    for (const [key, value] of entries) map[key] = value;
    return map;
  }
}

function tooMany(limit: number, what: string): string {
  return `the input has over ${limit.toLocaleString('en')} ${what} in all. Give it in parts`;
}
