// Turns the state of one run into a form that can be compared with another run's. Only what always differs is taken
// out here: uids, versions, times, the namespace and generated names. What a particular controller makes vary, such
// as a random password, is learned by `Baseline`.
import type { Draft, KubeObject } from '../../../model/objects.ts';
import { field, toPointer } from '../../../util/json.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { isRecord } from '../../../util/options.ts';

/** A list has become a map, whose keys identify its items. */
export type Tree = string | number | boolean | Branch;
interface Branch extends ReadonlyMap<string, Tree> {}

/**
 * Has `objects`, `created` and `failing`, each by kind and then by name, and `externalState`. `replaced` says how often
 * each credential has been overwritten, by its pointer into the snapshot.
 */
export type Snapshot = Branch;

/** One incarnation that the run has seen. */
export interface Seen {
  readonly object: KubeObject;
  readonly gone: boolean;
  /** Whether its creation is counted. */
  readonly counts: boolean;
  /** Its last reconcile threw, and is to be retried. */
  readonly failing?: boolean;
  /** What earlier writes stored, oldest first. */
  readonly versions?: readonly KubeObject[];
}

export const TIME = '<a time>';
export const RIVAL_ANNOTATION = 'explore.belay.dev/rival';
/** Events are best effort, and a Lease says which process holds it. */
const UNCOMPARED_KINDS = new Set(['Event', 'Lease']);
/** The server allocates these, or the explorer itself has added them. */
const UNCOMPARED_KEYS = new Set([
  'clusterIPs',
  'nodePort',
  'healthCheckNodePort',
  'controller-revision-hash',
  'currentRevision',
  'updateRevision',
  RIVAL_ANNOTATION,
]);
/** Names a field that tells what went wrong on the way, and so rightly differs after a fault. */
export const DIAGNOSTIC = /attempt|retr(y|ie)|failure|error|message|reason/i;
/** Names a field outside a Secret that others come to depend on once it is stored. */
const CREDENTIAL = /password|cookie|cluster.?(uu)?id/i;
const UID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
const TIMESTAMP =
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?|\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT/g;
const DAY_MS = 86_400_000;

/** `seen` is in order of creation. */
export function takeSnapshot(seen: readonly Seen[], namespace: string, externalState: unknown): Snapshot {
  const stable = stabilizer(seen, namespace);
  const objects = new Map<string, Map<string, Tree>>();
  const created = new Map<string, Map<string, Tree>>();
  const failing = new Map<string, Map<string, Tree>>();
  const replaced = new Map<string, number>();
  const treeOf = (object: KubeObject) => toTree(essence(object), stable) ?? new Map<string, Tree>();
  for (const { object, versions = [], ...is } of seen) {
    const { kind } = object;
    if (UNCOMPARED_KINDS.has(kind)) continue;
    const name = stableName(object, namespace, stable);
    const ofKind = (section: typeof objects) => getOrCreate(section, kind, () => new Map<string, Tree>());
    if (is.counts) ofKind(created).set(name, Number(ofKind(created).get(name) ?? 0) + 1);
    if (is.gone) continue;
    if (is.failing) ofKind(failing).set(name, true);
    const tree = treeOf(object);
    add(ofKind(objects), name, tree);
    for (const path of leafPaths(tree)) {
      const whole = ['objects', kind, name, ...path];
      if (isCredential(whole))
        replaced.set(
          toPointer(whole),
          replacements([...versions.map(treeOf), tree].map((each) => treeAt(each, path))),
        );
    }
  }
  const snapshot = new Map<string, Tree>(Object.entries({ objects, created, failing, replaced }));
  return add(snapshot, 'externalState', toTree(externalState, stable, true));
}

/** How often a value gave way to another of about its length. So a placeholder such as `pending` does not count. */
function replacements(history: readonly (Tree | undefined)[]): number {
  const texts = history.filter((value) => typeof value === 'string');
  const { length } = texts.at(-1) ?? '';
  const alike = texts.filter((text) => Math.abs(text.length - length) <= length / 4);
  return alike.filter((text, i) => i > 0 && text !== alike[i - 1]).length;
}

export function isSecretValue([section, kind, , key]: readonly string[]): boolean {
  return section === 'objects' && kind === 'Secret' && key === 'data';
}

export function isCredential(path: readonly string[]): boolean {
  // An item of a list goes by its name, so the name of an environment variable is the key before `value`.
  const key = path.at(path.at(-1) === 'value' ? -2 : -1)!;
  return isSecretValue(path) || (path[0] === 'objects' && CREDENTIAL.test(key));
}

export function* leafPaths(tree: Tree | undefined, path: string[] = []): Generator<string[]> {
  if (!isBranch(tree)) yield path;
  else for (const [key, child] of tree) yield* leafPaths(child, [...path, key]);
}

/** The name under which a snapshot holds the object. */
export function snapshotName(object: KubeObject, seen: readonly Seen[], namespace: string): string {
  return stableName(object, namespace, stabilizer(seen, namespace));
}

/** Whether the text is anywhere in what is compared of the object, a Secret's decoded values included. */
export function mentions(object: KubeObject, text: string): boolean {
  return JSON.stringify(essence(object)).includes(text);
}

export function treeAt(tree: Tree | undefined, path: readonly string[]): Tree | undefined {
  return path.reduce((node, key) => (isBranch(node) ? node.get(key) : undefined), tree);
}

export function isBranch(tree: Tree | undefined): tree is Branch {
  return tree instanceof Map;
}

type Stabilize = (text: string) => string;

function stableName({ metadata }: KubeObject, namespace: string, stable: Stabilize): string {
  const elsewhere = metadata.namespace && metadata.namespace !== namespace;
  return stable(elsewhere ? `${metadata.name} in ${metadata.namespace}` : metadata.name);
}

/** A uid becomes the name of what it points to, so that a reference to the wrong incarnation still shows. */
function stabilizer(seen: readonly Seen[], namespace: string): Stabilize {
  const byUid = new Map(seen.map((each) => [each.object.metadata.uid, each]));
  const generated = seen.map(({ object }) => object.metadata).filter(({ generateName }) => generateName);
  const withoutRandomNames = (text: string) =>
    generated
      .reduce((result, { name, generateName }) => result.replaceAll(name, `${generateName}*`), text)
      .replaceAll(namespace, '<namespace>');
  return (text) =>
    withoutRandomNames(
      text.replace(UID, (uid) => {
        const { object, gone } = byUid.get(uid) ?? {};
        return object ? `<uid of ${gone ? 'a deleted ' : ''}${object.kind} ${object.metadata.name}>` : uid;
      }),
    ).replace(TIMESTAMP, TIME);
}

/** What someone who reads the object would care about. */
function essence(object: KubeObject): object {
  const { apiVersion: _, kind, metadata, status, ...rest } = object as Draft<Record<string, unknown>>;
  const { labels, annotations, finalizers, ownerReferences, deletionTimestamp, generation } = metadata;
  const owners = ownerReferences?.map(({ uid }) => uid);
  if (kind === 'Secret') {
    const entries = Object.entries((rest['data'] ?? {}) as Record<string, string>);
    rest['data'] = Object.fromEntries(entries.map(([key, value]) => [key, atob(value)]));
  }
  if (kind === 'Service' && field(rest['spec'], 'clusterIP') !== 'None')
    rest['spec'] = { ...(rest['spec'] as object), clusterIP: undefined };
  return {
    ...rest,
    metadata: { labels, annotations, finalizers, ownerReferences: owners, deletionTimestamp },
    status: kind === 'CustomResourceDefinition' ? undefined : statusEssence(status, generation),
  };
}

function statusEssence(value: unknown, generation: number | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => statusEssence(item, generation));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => {
    if (DIAGNOSTIC.test(key)) return [key, undefined];
    // How often an object was written varies. What matters is whether its status has kept up.
    if (key === 'observedGeneration') return [key, child === generation ? 'current' : 'outdated'];
    if (key !== 'conditions' || !Array.isArray(child)) return [key, statusEssence(child, generation)];
    // A condition such as Degraded is often absent until the first failure, and False from then on.
    const holding = child.filter((condition) => field(condition, 'status') === 'True');
    return [key, Object.fromEntries(holding.map((condition) => [field(condition, 'type'), 'True']))];
  });
  return Object.fromEntries(entries);
}

/** The server drops empty fields at will. In a fake, an empty record is still a record, so there `keepEmpty` is set. */
function toTree(value: unknown, stable: Stabilize, keepEmpty = false): Tree | undefined {
  if (value instanceof Date || isEpoch(value)) return TIME;
  if (typeof value === 'string') return stable(value) || (keepEmpty ? '' : undefined);
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (typeof value !== 'object' || value === null) return undefined;

  const branch = new Map<string, Tree>();
  if (value instanceof Map || !(Symbol.iterator in value)) {
    for (const [key, child] of value instanceof Map ? value : Object.entries(value))
      if (!UNCOMPARED_KEYS.has(key)) add(branch, stable(String(key)), toTree(child, stable, keepEmpty));
  } else {
    // The order of a list often tells only who came first, so an item goes by its name or by itself if it can.
    for (const item of value as Iterable<unknown>) {
      const tree = toTree(item, stable, keepEmpty);
      const name = treeAt(tree, ['name']) ?? treeAt(tree, ['id']);
      if (isBranch(tree)) add(branch, name === undefined || isBranch(name) ? 'item' : String(name), tree);
      else if (tree !== undefined) add(branch, String(tree), true);
    }
  }
  return branch.size > 0 || keepEmpty ? branch : undefined;
}

/** Numbers the second and later children that have one key. */
function add(branch: Map<string, Tree>, key: string, child: Tree | undefined): Map<string, Tree> {
  let free = key;
  for (let nth = 2; branch.has(free); nth++) free = `${key} #${nth}`;
  return child === undefined ? branch : branch.set(free, child);
}

/** Seconds or milliseconds since 1970, as a number or as text, from yesterday to the end of the longest clock jump. */
function isEpoch(value: unknown): boolean {
  if (typeof value !== 'number' && typeof value !== 'string') return false;
  const now = performance.timeOrigin + performance.now();
  return [Number(value), Number(value) * 1000].some((ms) => ms > now - DAY_MS && ms < now + 800 * DAY_MS);
}
