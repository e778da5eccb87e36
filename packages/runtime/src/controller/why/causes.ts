import type { Change } from '../../cache/informer.ts';
import { isSelective } from '../../cache/watch-spec.ts';
import type { KubeObject } from '../../model/objects.ts';
import type { WorkItem } from '../../queue/contract.ts';
import { toPointer } from '../../util/json.ts';
import { CONTENTS, fieldChanges } from '../fights/field-changes.ts';
import type { Cause } from './record.ts';

const MAX_CAUSES = 8;
const MAX_FIELDS = 8;
const MAX_POINTER_LENGTH = 200;
const MAX_REMOVALS = 1000;
const MORE = '...';

type Summary = Omit<Cause, 'type'>;

/** Sums up changes, so that no object is kept alive by the reconciles that wait because of it. */
export class ChangeSummaries {
  /** One change can wake thousands of objects, and is compared once. */
  readonly #known = new WeakMap<Change, Summary>();
  /** The uids that were last seen to go, by name. A watch reports a replacement as a removal and a later addition. */
  readonly #removed = new Map<string, string>();

  of(change: Change): Summary {
    let summary = this.#known.get(change);
    if (!summary) {
      summary = { kind: change.source.kind.kind, object: change.key, ...this.#judge(change) };
      this.#known.set(change, summary);
    }
    return summary;
  }

  #judge({ type, source, key, object, previous, namespaceWas }: Change): Summary {
    const { uid, deletionTimestamp } = object.metadata;
    const name = `${source.kind.kind} ${key}`;
    if (type === 'removed') {
      this.#removed.delete(name);
      this.#removed.set(name, uid);
      if (this.#removed.size > MAX_REMOVALS) this.#removed.delete(this.#removed.keys().next().value!);
      return { change: isSelective(source) || namespaceWas === 'unselected' ? 'left' : 'deleted' };
    }
    if (deletionTimestamp && !previous?.metadata.deletionTimestamp) return { change: 'terminating' };
    if (previous) return { change: 'changed', fields: changedFields(previous, object) };
    return { change: (this.#removed.get(name) ?? uid) === uid ? 'added' : 'replaced' };
  }
}

export function changedFields(previous: KubeObject, object: KubeObject): string[] {
  const paths = fieldChanges({ type: 'updated', previous, object }).map(({ path }) => path);
  return firstFew(paths.filter((path) => path !== CONTENTS).map((path) => shortened(toPointer(path))));
}

/** Merges a cause into those that wait for one reconcile. An object is named once, however many routes it came by. */
export function addCause(causes: Cause[], cause: Cause): void {
  const index = causes.findIndex(({ type, kind, object }) =>
    cause.object ? kind === cause.kind && object === cause.object : !object && type === cause.type,
  );
  const earlier = causes[index];
  if (!earlier) {
    if (causes.length <= MAX_CAUSES) causes.push(causes.length < MAX_CAUSES ? cause : { type: 'more' });
  } else if (cause.change !== 'changed') causes[index] = { ...cause, type: earlier.type };
  // That an object was added or is being deleted says more than which of its fields changed afterwards.
  else if (earlier.change === 'changed')
    causes[index] = { ...earlier, fields: firstFew([...earlier.fields!, ...cause.fields!]) };
}

/** The causes that follow from the queue's reason alone, because a delay has ended and no object has changed. */
const BY_REASON: Record<string, Cause['type']> = {
  requeue: 'requeue',
  clamp: 'requeue',
  // After a terminal failure, only a requeue from an earlier reconcile leaves the reason as it is.
  terminal: 'requeue',
  retry: 'retry',
  echo: 'self-event',
  fight: 'fight',
};

export function causesOf({ reason }: WorkItem, noted: readonly Cause[] = []): readonly Cause[] {
  const type = BY_REASON[reason];
  if (type) return [...noted, { type }];
  return noted.length > 0 ? noted : [{ type: 'unknown' }];
}

/** The cut is marked, so that the rest is not taken for a field's name. It may fall inside a surrogate pair. */
function shortened(pointer: string): string {
  if (pointer.length <= MAX_POINTER_LENGTH) return pointer;
  return pointer.slice(0, MAX_POINTER_LENGTH - MORE.length).toWellFormed() + MORE;
}

function firstFew(pointers: string[]): string[] {
  const unique = [...new Set(pointers)];
  return unique.length > MAX_FIELDS ? [...unique.slice(0, MAX_FIELDS), MORE] : unique;
}
