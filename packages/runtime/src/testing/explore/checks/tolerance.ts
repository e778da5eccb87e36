// Which differences a correct controller may show. That depends on how much of the undisturbed run's history the fault
// has kept from it: it cannot record, or react to, a state that it never saw.
import { fromPointer } from '../../../util/json.ts';
import type { ExploreOptions } from '../contract.ts';
import { isNumeric, type Difference } from './baseline.ts';
import { DIAGNOSTIC, isBranch, TIME, treeAt, type Snapshot } from './snapshot.ts';

/**
 * - `same`: the controllers saw every state that they saw undisturbed.
 * - `late`: they saw each step, but may have missed states in between, such as a Pod that was not ready yet.
 * - `skipped`: they may never have seen, or never finished with, what a step asked for.
 * - `rewritten`: the scenario reached its state by another way, and is compared to find what the way left behind.
 */
export type History = 'same' | 'late' | 'skipped' | 'rewritten';

/**
 * Objects of these kinds always follow the present spec. No controller keeps an old one as a record, or means a deleted
 * one to stay deleted.
 */
export const LONG_RUNNING = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'Service']);

/** The fields of a status that say how things stand now, whatever came before. */
const VERDICT = /^(conditions|phase|state|status|observedGeneration|ready.*)$/;
const SERIAL = /^([a-z][\w./:-]*?)(\d+)$/i;

interface Circumstances {
  readonly history: History;
  /** The controllers may have seen half of a step, such as its new Secret without its new spec. */
  readonly sawHalfAStep?: boolean;
  /** The undisturbed run's states, up to the one that is compared. */
  readonly past: readonly Snapshot[];
  /** The state that is compared with it. */
  readonly now: Snapshot;
}

/**
 * A fake that the explorer knows nothing of may number what it hands out. If a fault loses `token-1` on its way to the
 * cluster, a correct controller asks again and stores `token-2`. Had it stored `token-1` first, it would have replaced
 * a good token, and that is a difference.
 */
export function isLaterSerial(
  { path, expected, actual }: Difference,
  wasStored: (text: string) => boolean,
): boolean {
  if (path[0] !== 'objects' || typeof expected !== 'string' || typeof actual !== 'string') return false;
  const [lost, later] = [SERIAL.exec(expected), SERIAL.exec(actual)];
  if (!lost || !later) return false;
  return lost[1] === later[1] && Number(later[2]) > Number(lost[2]) && !wasStored(expected);
}

export function isTolerated(
  difference: Difference,
  { history, sawHalfAStep, past, now }: Circumstances,
): boolean {
  if (countsFailures(difference)) return true;
  if (difference.path[0] === 'failing') return difference.actual === undefined;
  // A credential may rightly be rotated once more if the spec was reached by other edits, or one step arrived as two.
  if (difference.replaced) return history === 'rewritten' || Boolean(sawHalfAStep);
  if (history === 'same' || difference.path[0] === 'externalState') return false;
  const { path, expected, actual } = difference;
  const [section, kind = '', name = '', ...field] = path;
  const series = history === 'late' ? [] : numberedSeries(past);
  if (series.some((each) => each.kind === kind && each.stem === stemOf(name))) return true;
  // A step that arrived as two changes may rightly cause two rollouts, and so more Pods or Jobs.
  if (sawHalfAStep && section === 'created' && (kind === 'Pod' || kind === 'Job')) return true;
  // A controller that saw fewer states may create an object less often. Creating it more often means that it was
  // deleted on the way, which is a bug even though it is back.
  if (section === 'created') return history === 'rewritten' || Number(actual ?? 0) < Number(expected ?? 0);
  if (difference.shouldEqual) return false;
  // Such as the annotation that restarts a Deployment.
  if (expected === TIME || actual === TIME) return true;
  if (history === 'late') return false;

  if (field.length === 0) {
    // Kubernetes itself keeps finished Jobs, and the claims of a StatefulSet that has shrunk.
    if (history === 'rewritten') return kind === 'Job' || kind === 'PersistentVolumeClaim';
    const existed = (snapshot: Snapshot | undefined) => treeAt(snapshot, path) !== undefined;
    const neverCreated = actual === undefined && treeAt(now, ['created', kind, name]) === undefined;
    // It was made for a state that this run has skipped, and then kept as a record or for its data.
    return neverCreated && past.slice(0, -1).some(existed) && !LONG_RUNNING.has(kind);
  }
  // A status may record history, such as the previous version. But its conditions, phase and the like must not differ.
  if (field[0] === 'status') return !VERDICT.test(field[1] ?? '') && !mirrorsSpec(difference, now);
  const isRevision = field.includes('metadata') && isNumeric(expected) && isNumeric(actual);
  return isRevision || series.some(({ stem }) => typeof expected === 'string' && stemOf(expected) === stem);
}

/**
 * A kind that has no status keeps its count of retries in an annotation or in its data, and a fault rightly raises it.
 * In a spec, such a number is a setting.
 */
function countsFailures({ path, expected = 0, actual }: Difference): boolean {
  const [section, , , ...field] = path;
  if (section !== 'objects' || field[0] === 'spec' || !DIAGNOSTIC.test(field.at(-1) ?? '')) return false;
  return isNumeric(expected) && isNumeric(actual) && Number(actual) > Number(expected);
}

/** Whether a status field repeats the spec, as `status.version` may `spec.version`. Such a field must not differ. */
function mirrorsSpec({ path, expected }: Difference, now: Snapshot): boolean {
  const [object, field] = [path.slice(0, 3), path.slice(4)];
  return expected !== undefined && treeAt(now, [...object, 'spec', ...field]) === expected;
}

/**
 * Finds names that are numbered step by step, such as `config-1` and `config-2`. A controller that missed a step
 * rightly ends with other numbers.
 */
function numberedSeries(past: readonly Snapshot[]): { kind: string; stem: string }[] {
  const namesIn = (snapshot: Snapshot | undefined, kind: string) => {
    const created = treeAt(snapshot, ['created', kind]);
    return isBranch(created) ? [...created.keys()] : [];
  };
  const kinds = treeAt(past.at(-1), ['created']);
  return [...(isBranch(kinds) ? kinds.keys() : [])].flatMap((kind) => {
    // These are numbered by replica.
    if (kind === 'Pod' || kind === 'PersistentVolumeClaim') return [];
    const stemsByStep = past.map((snapshot, rest) => {
      const isNew = (name: string) => !namesIn(past[rest - 1], kind).includes(name);
      return new Set(namesIn(snapshot, kind).filter(isNew).map(stemOf));
    });
    // One step that adds a name may just be adding a replica. Unless it is the only step, it takes two to tell.
    const isSeries = (stem: string) =>
      stemsByStep.filter((stems) => stems.has(stem)).length >= Math.min(3, Math.max(2, past.length));
    return [...new Set(stemsByStep.flatMap((stems) => [...stems]))]
      .filter(isSeries)
      .map((stem) => ({ kind, stem }));
  });
}

function stemOf(name: string): string {
  return name.replace(/[\da-f]*\d[\da-f]*/g, '#');
}

export function ignoredBy({ compare }: ExploreOptions): readonly string[] {
  return (typeof compare === 'object' && compare.ignore) || [];
}

/** Whether an entry of `compare.ignore` covers the difference. */
export function isIgnored({ path }: Pick<Difference, 'path'>, ignore: readonly string[]): boolean {
  const [section, ...rest] = path;
  const [owner, keys] = section === 'externalState' ? [section, rest] : [rest[0], rest.slice(2)];
  return ignore.some((entry) => {
    const [prefix] = entry.split('/');
    const wanted = fromPointer(entry);
    return (
      (prefix === '' || prefix === owner) &&
      wanted.length <= keys.length &&
      wanted.every((key, i) => key === '*' || key === keys[i])
    );
  });
}
