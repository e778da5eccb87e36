import type { Connection } from '../api/connection.ts';
import { currentVersion, readObject, watchObjects, type Selection } from '../api/objects.ts';
import { singleObject, type Caches } from '../cache/caches.ts';
import type { Informer } from '../cache/informer.ts';
import { BelayError, hasStatus, isTransient, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { keyOf, type KubeObject, type Reference } from '../model/objects.ts';
import { backoffMs } from '../util/wait.ts';
import { mismatch, type Scope } from '../client/scope.ts';

const DOWNWARD_API = `
env:
  - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
  - { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
  - { name: POD_UID, valueFrom: { fieldRef: { fieldPath: metadata.uid } } }`;

/** The Pod that a sidecar runs in, known by the uid that the kubelet gave us and never by its name alone. */
export class OwnPod {
  readonly #reference: Reference | undefined;
  /** The Pod, or why we do not have it. */
  #known: KubeObject | Error;
  #informer: Informer | undefined;

  constructor(sidecar: boolean) {
    const { POD_NAME: name, POD_NAMESPACE: namespace, POD_UID: uid } = process.env;
    this.#reference = sidecar && name && namespace && uid ? { name, namespace, uid } : undefined;
    const missing = `'pod' needs POD_NAME, POD_NAMESPACE and POD_UID. Add this to the container:${DOWNWARD_API}`;
    const problem = !sidecar
      ? "'pod' needs sidecar: true in createManager."
      : this.#reference
        ? "'pod' is known once start() has resolved."
        : missing;
    this.#known = new BelayError('BELAY_CONFIG', problem);
  }

  get(): KubeObject {
    if (this.#known instanceof Error) throw this.#known;
    const latest = this.#informer?.get(keyOf(this.#known.metadata));
    return latest?.metadata.uid === this.#known.metadata.uid ? latest : this.#known;
  }

  /** Reads the Pod and declares a watch on it. A sidecar that may not read Pods works on, until it uses `pod`. */
  async follow(
    scope: Scope,
    caches: Caches,
    signal: AbortSignal,
    onLost: (error: Error) => void,
  ): Promise<void> {
    const reference = this.#reference;
    if (!reference) return;
    const lost = (actualUid: string | undefined) => mismatch(scope, kinds.Pod, reference, 'pin', actualUid);
    for (let attempts = 1; !this.#informer; attempts++) {
      try {
        const pod = await readObject(scope.connection, { kind: kinds.Pod, ...reference, signal });
        if (pod?.metadata.uid !== reference.uid) throw lost(pod?.metadata.uid);
        const subset = singleObject(kinds.Pod, reference);
        await tryWatching(scope.connection, subset, signal);
        this.#known = pod;
        this.#informer = caches.acquire(subset).informer;
      } catch (error) {
        if (hasStatus(error, 403)) {
          this.#known = new BelayError(
            'BELAY_CONFIG',
            `'pod' needs get, list and watch on Pods. ${messageOf(error)}`,
          );
          return;
        }
        if (!isTransient(error)) throw error;
        await scope.connection.sleep(backoffMs(attempts, 100, 5000), signal);
      }
    }
    const informer = this.#informer;
    const check = () => {
      const uid = informer.delivered(keyOf(reference))?.metadata.uid;
      if (uid === reference.uid) return;
      subscription.unsubscribe();
      onLost(lost(uid));
    };
    const subscription = informer.changes.subscribe(check);
    void informer.whenSynced.then(() => subscription.closed || check());
  }
}

/** Throws if we may not. A declared watch that RBAC refuses would keep the manager from ever being ready. */
async function tryWatching(connection: Connection, selection: Selection, signal: AbortSignal): Promise<void> {
  const opened = new AbortController();
  await watchObjects(connection, selection, {
    resourceVersion: (await currentVersion(connection, selection, signal)) ?? '',
    timeoutSeconds: 1,
    graceMs: 10_000,
    signal: AbortSignal.any([signal, opened.signal]),
    onOpen: () => opened.abort(),
    onEvent: () => {},
  }).catch((error: unknown) => {
    if (!opened.signal.aborted) throw error;
  });
}

/** A Pod's token dies with the Pod, so a lasting 401 may be the only news that a sidecar gets. Returns a stop. */
export function watchForDeadToken(
  connection: Connection,
  limitMs: number,
  onLost: (error: Error) => void,
): () => void {
  const timer = setInterval(() => {
    if (performance.now() - (connection.unauthorizedSince ?? Infinity) < limitMs) return;
    const message = `The API server has refused this sidecar's credentials for ${limitMs} ms, so its Pod is probably gone.`;
    onLost(new BelayError('BELAY_CONFIG', message));
  }, limitMs / 8);
  return () => clearInterval(timer);
}
