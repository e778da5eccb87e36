// Finds the fewest fields whose removal makes the server accept an object. It knows no schema, and only asks.
//
// Removing everything and putting back what does no harm would not work: a Job needs the selector that the server gave
// it, so with everything removed it is refused too. But each single objection goes away once enough is removed. So they
// are dealt with one at a time, each by a binary search that tries the fields nearest to the objection first.
import { gistOf } from '../api/causes.ts';
import { hasStatus, type StatusCause } from '../model/errors.ts';
import type { Unstated } from '../model/managed-fields.ts';

type Removal = readonly Unstated[];
type Causes = readonly StatusCause[];

/** What the server says against the object without these fields. Nothing, if it accepts it. */
export type Trial = (removed: Removal) => Promise<Causes>;

/** One obstacle takes about ten. This only ends a search against a webhook that answers differently each time. */
const MAX_DRY_RUNS = 200;

/** Returns a function that sends a dry run and resolves to the server's objections. It sends each `key` only once. */
export function dryRuns(tooMany: Error): (key: string, send: () => Promise<unknown>) => Promise<Causes> {
  const answers = new Map<string, Causes>();
  return async (key, send) => {
    if (!answers.has(key)) {
      if (answers.size === MAX_DRY_RUNS) throw tooMany;
      answers.set(key, await send().then(() => [], objectionsIn));
    }
    return answers.get(key)!;
  };
}

function objectionsIn(error: unknown): Causes {
  if (!hasStatus(error, 400, 422)) throw error;
  return error.causes.length > 0 ? error.causes : [{ message: error.message }];
}

/** The candidates for a removal: nothing of the status, and of the metadata only labels and annotations. */
export function removable(unstated: readonly Unstated[]): Unstated[] {
  return unstated.filter(({ path: [first, second] }) =>
    first === 'metadata' ? second === 'labels' || second === 'annotations' : first !== 'status',
  );
}

/** Resolves to the fields to remove, or to the objections that no removal answers. */
export async function findObstacles(
  candidates: Removal,
  trial: Trial,
): Promise<{ remove: Removal } | { causes: Causes }> {
  const accepts = async (removed: Removal) => (await trial(removed)).length === 0;
  const found =
    (await solve([], candidates, trial)) ?? ((await accepts(candidates)) ? candidates : undefined);
  if (!found) {
    const [causes, lasting] = [await trial([]), await trial(candidates)];
    const unanswered = causes.filter((cause) => count(lasting, cause) > 0);
    return { causes: unanswered.length > 0 ? unanswered : causes };
  }
  // What was removed for one objection may have become needless through what was removed for a later one.
  return { remove: await fewest(found, accepts) };
}

async function solve(removed: Removal, candidates: Removal, trial: Trial): Promise<Removal | undefined> {
  const causes = await trial(removed);
  const [target] = causes;
  if (!target) return removed;
  const atBest = await trial([...removed, ...candidates]);
  if (causes.some((cause) => count(atBest, cause) >= count(causes, cause))) return undefined;

  const tryAlso = (more: Removal) => trial([...removed, ...more]);
  const answers = async (more: Removal) => count(await tryAlso(more), target) <= count(atBest, target);
  const nearestFirst = candidates.toSorted((a, b) => nearness(b, target) - nearness(a, target));
  const culprits = await fewest(nearestFirst, answers);
  const chosen = await narrow(culprits, answers, tryAlso);
  const except = (some: Removal) => candidates.filter((candidate) => !some.includes(candidate));
  const progress = chosen.filter((each) => !removed.includes(each));
  // A removal can silence an objection by raising a worse one, which ends the validation early. Then it has to stay.
  return (
    (progress.length > 0 ? await solve([...removed, ...progress], except(chosen), trial) : undefined) ??
    solve(removed, except(culprits), trial)
  );
}

/** Goes from a whole, such as another writer's container, to the part that matters, such as one of its mounts. */
async function narrow(
  wholes: Removal,
  answers: (more: Removal) => Promise<boolean>,
  trial: Trial,
): Promise<Removal> {
  if (wholes.every(({ parts }) => parts.length === 0)) return wholes;
  const all = wholes.flatMap((whole) => (whole.parts.length > 0 ? whole.parts : [whole]));
  if (!(await answers(all))) return wholes;
  const parts = await fewest(all, answers);
  const [before, after] = [await trial(wholes), await trial(parts)];
  if (after.some((cause) => count(before, cause) === 0)) return wholes;
  const finest = await narrow(parts, answers, trial);
  // Removing a whole's only part would leave an empty shell.
  return finest.map((part) => wholes.find((whole) => isAllOf(whole, part)) ?? part);
}

function isAllOf(whole: Unstated, part: Unstated): boolean {
  return typeof whole.path.at(-1) === 'string' && whole.parts.length === 1 && whole.parts[0] === part;
}

/** A subset that suffices and has nothing to spare, favouring early items (Junker's QuickXplain). All together must suffice. */
async function fewest(
  items: Removal,
  suffices: (some: Removal) => Promise<boolean>,
  given: Removal = [],
): Promise<Removal> {
  if (items.length <= 1) return items;
  const [early, late] = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  if (await suffices([...given, ...early])) return fewest(early, suffices, given);
  const fromLate = await fewest(late, suffices, [...given, ...early]);
  if (await suffices([...given, ...fromLate])) return fromLate;
  return [...(await fewest(early, suffices, [...given, ...fromLate])), ...fromLate];
}

/** How often the server raises this objection. Indexes are ignored, since a removal shifts them. */
function count(causes: Causes, cause: StatusCause): number {
  const identity = (each: StatusCause) => `${each.field} ${gistOf(each)}`.replaceAll(/\[\d+\]/g, '[]');
  return causes.filter((each) => identity(each) === identity(cause)).length;
}

/** For how many steps the field's path agrees with that of the objection. Some validators capitalise theirs. */
function nearness({ path }: Unstated, { field }: StatusCause): number {
  const steps = (field ?? '').toLowerCase().split(/[.[\]]+/);
  const parting = path.findIndex((step, depth) => String(step).toLowerCase() !== steps[depth]);
  return parting < 0 ? path.length : parting;
}
