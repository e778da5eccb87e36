import type { Connection } from '../api/connection.ts';
import { currentVersion, watchObjects, type Selection } from '../api/objects.ts';
import type { Informer } from '../cache/informer.ts';
import type { Informers } from '../cache/informers.ts';
import { singleObject } from '../cache/watch-spec.ts';
import { mismatch, readLive, until, type Caller } from '../client/caller.ts';
import { handleOf } from '../client/handle.ts';
import { Pin } from '../client/pin.ts';
import type { Context } from '../controller/contract.ts';
import { BelayError, hasStatus, isTransient, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { keyOf, type KubeObject, type Reference } from '../model/objects.ts';
import { retrying } from '../util/wait.ts';
import type { Runnable } from './runnable.ts';

const DOWNWARD_API = `
env:
  - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
  - { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
  - { name: POD_UID, valueFrom: { fieldRef: { fieldPath: metadata.uid } } }`;

/** The Pod that a sidecar runs in, known by the uid that the kubelet gave us and never by its name alone. */
export class OwnPod implements Runnable {
  readonly #sidecar: boolean;
  readonly #caller: Caller;
  readonly #informers: Informers;
  readonly #onLost: (error: Error) => void;
  readonly #reference: Reference | undefined;
  /** The Pod, or why we do not have it. */
  #known: KubeObject | Error;
  #informer: Informer | undefined;
  #tokenCheck: NodeJS.Timeout | undefined;

  constructor(
    sidecar: boolean,
    caller: Caller,
    informers: Informers,
    onLost: (error: Error) => void,
    pod?: Reference,
  ) {
    this.#sidecar = sidecar;
    this.#caller = caller;
    this.#informers = informers;
    this.#onLost = onLost;
    const { POD_NAME: name, POD_NAMESPACE: namespace, POD_UID: uid } = process.env;
    this.#reference = pod ?? (sidecar && name && namespace && uid ? { name, namespace, uid } : undefined);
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

  handleFor(caller: Caller): Context['pod'] {
    return handleOf(new Pin(caller, kinds.Pod, this.get()));
  }

  async start(signal: AbortSignal): Promise<void> {
    const reference = this.#reference;
    if (reference) {
      const options = { baseMs: 100, maxMs: 5000, signal, shouldRetry: isTransient };
      await retrying(() => this.#follow(reference, signal), options).catch((error: unknown) => {
        if (!hasStatus(error, 403)) throw error;
        // A sidecar that may not read Pods works on, until it uses `pod`.
        this.#known = new BelayError(
          'BELAY_CONFIG',
          `'pod' needs get, list and watch on Pods. ${messageOf(error)}`,
        );
      });
    }
    if (this.#sidecar && !signal.aborted) this.#watchForDeadToken();
  }

  stop(): void {
    clearInterval(this.#tokenCheck);
  }

  /** Reads the Pod, and declares a watch on it. */
  async #follow(reference: Reference, signal: AbortSignal): Promise<void> {
    const lost = (uid: string | undefined) =>
      this.#onLost(mismatch(this.#caller, kinds.Pod, reference, 'pin', uid));
    const pod = await readLive(until(this.#caller, signal), kinds.Pod, reference);
    if (pod?.metadata.uid !== reference.uid) return lost(pod?.metadata.uid);
    const spec = singleObject(kinds.Pod, reference);
    await tryWatching(this.#caller.connection, spec, signal);
    const { informer } = this.#informers.acquire(spec);
    this.#known = pod;
    this.#informer = informer;

    const check = () => {
      const uid = informer.delivered(keyOf(reference))?.metadata.uid;
      if (uid === reference.uid) return;
      subscription.unsubscribe();
      lost(uid);
    };
    const subscription = informer.changes.subscribe(check);
    // If the Pod goes before the first list, there is no change to report that.
    void informer.whenSynced.then(() => subscription.closed || check());
  }

  /** A Pod's token dies with the Pod, so a lasting 401 may be the only news that a sidecar gets. */
  #watchForDeadToken(): void {
    const limitMs = this.#informers.watchTimeoutMs / 2;
    this.#tokenCheck = setInterval(() => {
      if (performance.now() - (this.#caller.connection.unauthorizedSince ?? Infinity) < limitMs) return;
      const message = `The API server has refused this sidecar's credentials for ${limitMs} ms, so its Pod is probably gone.`;
      this.#onLost(new BelayError('BELAY_CONFIG', message));
    }, limitMs / 8);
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
