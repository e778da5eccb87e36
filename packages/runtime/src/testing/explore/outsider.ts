import { readObject, sendForObject } from '../../api/objects.ts';
import type { WriteRequest } from '../../client/write.ts';
import { BelayError, hasStatus } from '../../model/errors.ts';
import { stringify } from '../../util/exact-json.ts';
import { field } from '../../util/json.ts';
import type { Kind } from '../../model/kind.ts';
import type { KubeObject, ObjectName } from '../../model/objects.ts';
import { sleep } from '../../util/wait.ts';
import type { Caller } from '../../client/caller.ts';
import { isContainer, type Ledger } from './ledger.ts';

export const RIVAL_ANNOTATION = 'explore.belay.dev/rival';
const REMOVAL_TIMEOUT_MS = 60_000;

/** Plays everyone else in the cluster during one run: rivals, impatient administrators and the garbage collector. */
export class Outsider {
  readonly #caller: Caller;
  readonly #ledger: Ledger;
  readonly #collected = new Set<string>();

  constructor(caller: Caller, ledger: Ledger) {
    this.#caller = caller;
    this.#ledger = ledger;
  }

  read(kind: Kind, { namespace, name }: ObjectName): Promise<KubeObject | undefined> {
    return readObject(this.#caller.connection, { kind, namespace, name });
  }

  async annotate(kind: Kind, object: KubeObject): Promise<void> {
    const metadata = { uid: object.metadata.uid, annotations: { [RIVAL_ANNOTATION]: 'was here' } };
    this.#ledger.record(kind, await this.#merge(kind, object, { metadata }), false);
  }

  /** An ordinary deletion, which waits for finalizers. */
  async delete(kind: Kind, { metadata: { namespace, name, uid } }: KubeObject): Promise<void> {
    const body = stringify({
      preconditions: { uid },
      gracePeriodSeconds: 0,
      propagationPolicy: 'Background',
    });
    await this.#caller.connection
      .send({ verb: 'delete', kind, namespace, name, body, permit: this.#caller.permit })
      .catch(unlessStale);
    this.#ledger.touch(kind.plural);
  }

  /** Deletes the object, finalizers or not, and resolves when it is gone. */
  async destroy(kind: Kind, object: KubeObject): Promise<void> {
    await this.delete(kind, object);
    for (const deadline = performance.now() + REMOVAL_TIMEOUT_MS; performance.now() < deadline;) {
      const live = await this.#stillThere(kind, object);
      if (!live) return;
      const { metadata } = live;
      // The server's own finalizer on a CRD deletes its objects, which would otherwise come back with the next one.
      if (live.kind === 'CustomResourceDefinition') await sleep(20);
      else if (metadata.finalizers?.length) {
        const body = stringify({ ...live, metadata: { ...metadata, finalizers: [] } }, live);
        await this.#write(kind, live, { verb: 'update', body }).catch(unlessStale);
      } else if (live.kind === 'Namespace') {
        const body = stringify({ ...live, spec: { finalizers: [] } });
        await this.#write(kind, live, { verb: 'update', subresource: 'finalize', body }).catch(unlessStale);
      } else await sleep(20);
    }
    throw new BelayError('BELAY_TIMEOUT', `explore could not remove ${object.kind} ${object.metadata.name}.`);
  }

  /** The successor has no status. It is what the scenario asked for, or a copy if a controller made the object. */
  async replace(kind: Kind, object: KubeObject): Promise<void> {
    const { uid, namespace, name, managedFields } = object.metadata;
    const scripted = this.#ledger.entries.get(uid)?.scripted;
    const model = scripted ? withOwnMarks(scripted, this.#caller.fieldManager) : object;
    const { labels, annotations, ownerReferences, generateName } = model.metadata;
    const metadata = { namespace, name, generateName, labels, annotations, ownerReferences };
    // What the server derived from the old uid, such as a Job's selector, it must derive again.
    const body = JSON.stringify({ ...model, metadata, status: undefined }, (_, value: unknown) =>
      value === uid ? undefined : value,
    );
    await this.destroy(kind, object);
    const successor = await this.#write(kind, object, { verb: 'create', body });
    this.#ledger.record(kind, successor, true);
    // Otherwise the controller's next apply would conflict with us, which is not the fault under test.
    const owned = await this.#merge(kind, successor, { metadata: { managedFields } });
    this.#ledger.record(kind, owned, false);
  }

  /** Deletes dependents whose owners are all gone, as a test server has no collector. Returns what it deleted. */
  async collectGarbage(): Promise<KubeObject[]> {
    const { entries, owns } = this.#ledger;
    const present = new Map<string, boolean>();
    const isOrphan = async ({ metadata: { ownerReferences = [] } }: KubeObject) => {
      for (const { uid } of ownerReferences) {
        const owner = entries.get(uid);
        if (!present.has(uid))
          present.set(uid, !owner || !!(await this.#stillThere(owner.kind, owner.object)));
        if (present.get(uid)) return false;
      }
      return ownerReferences.length > 0;
    };
    const deleted = [];
    for (const [uid, { kind, object }] of entries) {
      if (this.#collected.has(uid) || !owns(object) || !(await isOrphan(object))) continue;
      this.#collected.add(uid);
      if (!(await this.#stillThere(kind, object))) continue;
      await this.delete(kind, object);
      deleted.push(object);
    }
    return deleted;
  }

  /** Removes what the run created, and nothing else. Namespaces and CRDs go last, as they hold the rest. */
  async cleanUp(): Promise<void> {
    const created = [...this.#ledger.entries.values()].filter((entry) => entry.created);
    for (const containers of [false, true]) {
      const batch = created.filter(({ object }) => isContainer(object) === containers);
      await Promise.all(batch.map(({ kind, object }) => this.destroy(kind, object)));
    }
  }

  async #stillThere(kind: Kind, { metadata }: KubeObject): Promise<KubeObject | undefined> {
    const live = await this.read(kind, metadata).catch(unlessStale);
    return live?.metadata.uid === metadata.uid ? live : undefined;
  }

  #merge(kind: Kind, object: KubeObject, patch: object): Promise<KubeObject> {
    return this.#write(kind, object, { verb: 'patch', format: 'merge', body: stringify(patch) });
  }

  async #write(
    kind: Kind,
    { metadata: { namespace, name } }: KubeObject,
    request: Pick<WriteRequest, 'verb' | 'format' | 'subresource' | 'body'>,
  ) {
    const query = { fieldManager: 'explore-rival' };
    const object = await sendForObject(this.#caller.connection, {
      ...request,
      kind,
      namespace,
      name,
      query,
      permit: this.#caller.permit,
    });
    this.#ledger.touch(kind.plural);
    return object;
  }
}

function unlessStale(error: unknown): undefined {
  if (!hasStatus(error, 404, 409)) throw error;
}

/** Drops the labels and annotations that others added, such as the id of a resource made for this incarnation. */
function withOwnMarks(object: KubeObject, fieldManager: string): KubeObject {
  const { metadata } = object;
  const others = (metadata.managedFields ?? []).filter(({ manager }) => manager !== fieldManager);
  const own = (section: 'labels' | 'annotations') =>
    Object.fromEntries(
      Object.entries(metadata[section] ?? {}).filter(([key]) =>
        others.every(
          ({ fieldsV1 }) => !['f:metadata', `f:${section}`, `f:${key}`].reduce<unknown>(field, fieldsV1),
        ),
      ),
    );
  return { ...object, metadata: { ...metadata, labels: own('labels'), annotations: own('annotations') } };
}
