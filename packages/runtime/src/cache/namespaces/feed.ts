// Keeps an informer with a `namespaceSelector` equal to the server, in the namespaces that match.
//
// There is one informer for all of them, so that a list across a thousand namespaces is still one look-up in an index.
// Each namespace has a resourceVersion and a status of its own in it. Which source feeds it depends on our rights,
// and changes when they do: one watch of the cluster if RBAC allows that, and otherwise one for each namespace.
//
// The race. One namespace must not hold up the start, or a new leader's catching up. But if we simply stopped waiting
// for it, its objects would be reconciled from a cache that is empty or old. So a namespace that we give up on is
// marked as stalled, and controllers hold back its objects. Catching up abandons the lists that are in progress, so the
// list that makes the namespace current again shows all that the last leader wrote.
//
// Not promised: the watch of Namespaces has no order with the others, so a namespace's objects can still be reconciled
// for a moment after it has left, or has been replaced by one that does not match.
import { pino } from 'pino';
import { firstValueFrom, Subject, type Subscription } from 'rxjs';
import { isAllowed } from '../../api/access.ts';
import { isTransient } from '../../model/errors.ts';
import { parseSelector, type Selector } from '../../model/selector.ts';
import { abortable, backoffMs, settlesWithin } from '../../util/wait.ts';
import type { Informer } from '../informer.ts';
import type { ListMode } from '../list.ts';
import { Relister } from '../on-demand/relister.ts';
import type { Feed, ReflectorOptions } from '../reflector.ts';
import { WATCH_RETRY } from '../watch-health.ts';
import { nameSelectedBy } from '../watch-spec.ts';
import { ClusterSource } from './cluster-source.ts';
import type { HeldNamespace, HeldNamespaces, Part } from './held.ts';
import { NamespaceSource } from './namespace-source.ts';
import type { Source, SourceHost } from './source.ts';

/** The longest pause between two access reviews that check whether we may now watch the whole cluster. */
const ASK_FOR_CLUSTER_MAX_MS = 60_000;

export interface FeedDeps {
  /** The informer of all Namespaces. */
  readonly namespaces: Informer;
  readonly options: ReflectorOptions;
  /** Passes a failed list on to a handler that is waiting for it. */
  readonly onFailure: (error: unknown) => void;
  readonly onStalled: (namespace: string, problem: string) => void;
  readonly onResumed: (namespace: string) => void;
  readonly onStopped: () => void;
}

export class NamespacesFeed implements Feed, SourceHost {
  readonly informer: Informer;
  readonly options: ReflectorOptions;
  readonly relister: Relister;
  readonly #deps: FeedDeps;
  readonly #held: HeldNamespaces;
  readonly #selector: Selector;
  readonly #stopped = new AbortController();
  /** The namespaces that the start or a catching up is waiting for. */
  readonly #awaited = new Set<HeldNamespace>();
  readonly #progress = new Subject<void>();
  #source: Source | undefined;
  #subscription: Subscription | undefined;
  #timer: NodeJS.Timeout | undefined;
  #asksForCluster = 0;

  constructor(informer: Informer, deps: FeedDeps) {
    const onRestart: ReflectorOptions['onRestart'] = (reason) => {
      deps.options.onRestart(reason);
      deps.onFailure(this.health.lastError);
    };
    this.informer = informer;
    this.options = { ...deps.options, onRestart };
    // Its failures are reported as stalls, which name the namespace.
    this.relister = new Relister({ ...deps.options, log: pino({ enabled: false }) });
    this.#deps = deps;
    this.#held = informer.namespaces!;
    this.#selector = parseSelector(informer.spec.namespaceSelector);
    void this.#unlessStopped(this.#start());
  }

  get health(): Feed['health'] {
    return this.#source?.health ?? { healthy: false, lastError: undefined };
  }

  isStalled(namespace: HeldNamespace): boolean {
    return namespace.status === 'stalled' || this.#source?.isWatching(namespace) === false;
  }

  async catchUp(): Promise<void> {
    this.#source?.catchUp();
    await this.#untilListed();
  }

  stop(): void {
    this.#stopped.abort();
    clearTimeout(this.#timer);
    this.#subscription?.unsubscribe();
    this.#source?.stop();
    this.#awaited.clear();
    this.#progress.next();
    this.#deps.onStopped();
  }

  list(part: Part, signal: AbortSignal, mode: ListMode): Promise<string> {
    return this.informer.relist(signal, mode, { ...part, onStored: () => this.#onListed(part) });
  }

  onNotServed(part: Part): void {
    this.informer.onNotServed(part);
    this.#onListed(part);
  }

  async mayWatch(namespace: string | undefined, signal: AbortSignal): Promise<boolean> {
    const { kind } = this.informer.spec;
    // The generated role allows no other name than the one that a field selector asks for.
    const name = nameSelectedBy(this.informer.spec);
    const may = (verb: 'list' | 'watch') =>
      isAllowed(this.options.connection, { verb, kind, namespace, ...(name && { name }) }, signal).catch(
        (error: unknown) => {
          if (isTransient(error)) throw error;
          // If the server will not say, trying the watch will.
          return true;
        },
      );
    let allowed = false;
    await this.relister.run(async () => (allowed = (await may('watch')) && (await may('list'))), signal);
    signal.throwIfAborted();
    return allowed;
  }

  stall(namespace: HeldNamespace, problem: string): void {
    if (namespace.status === 'stalled' || this.#held.get(namespace.name) !== namespace) return;
    if (namespace.isSelected) this.#deps.onStalled(namespace.name, problem);
    namespace.status = 'stalled';
    this.#stopAwaiting(namespace);
  }

  drop(namespace: HeldNamespace, cause: 'deleted' | 'unselected' = 'unselected'): void {
    if (this.#held.get(namespace.name) !== namespace) return;
    this.#source?.remove(namespace);
    this.informer.dropNamespace(namespace.name, cause);
    this.#stopAwaiting(namespace);
  }

  async #start(): Promise<void> {
    const { namespaces } = this.#deps;
    await abortable(namespaces.whenSynced, this.#stopped.signal);
    const clusterWide = await this.mayWatch(undefined, this.#stopped.signal);
    this.#stopped.signal.throwIfAborted();
    this.#subscription = namespaces.changes.subscribe(({ key }) => this.#onNamespace(key));
    this.#use(clusterWide);
    await this.#untilListed();
    // With no namespace selected there was nothing to wait for, but a kind that cannot be listed must fail the start.
    if (this.#source instanceof ClusterSource) await this.#source.firstList;
    this.informer.markSynced();
  }

  /** Changes the source. The namespaces keep their objects and status, and the new source lists each of them. */
  #use(clusterWide: boolean): void {
    if (this.#stopped.signal.aborted) return;
    this.#source?.stop();
    this.#source = undefined;
    for (const name of this.#deps.namespaces.store.objects.keys()) this.#onNamespace(name);
    this.#source = clusterWide ? new ClusterSource(this, () => this.#use(false)) : new NamespaceSource(this);
    this.options.log.debug(`Watching ${clusterWide ? 'the whole cluster' : 'each namespace on its own'}`);
    if (!clusterWide) this.#askForClusterLater();
  }

  /** Soon at first: the binding may be applied just after the Deployment, or the 403 may have been a passing one. */
  #askForClusterLater(): void {
    const ask = async () =>
      (await this.mayWatch(undefined, this.#stopped.signal)) ? this.#use(true) : this.#askForClusterLater();
    const delayMs = backoffMs(++this.#asksForCluster, WATCH_RETRY.baseMs, ASK_FOR_CLUSTER_MAX_MS);
    this.#timer = setTimeout(() => void this.#unlessStopped(ask()), delayMs);
  }

  /** A Namespace that is replaced comes here twice, first as gone, so nothing passes from the old one to the new. */
  #onNamespace(name: string): void {
    const object = this.#deps.namespaces.delivered(name);
    const isSelected = object !== undefined && this.#selector.matches(object.metadata.labels);
    // Only a finalizer's tracking watch is `terminatingOnly`, and it wants the namespaces that have left as well.
    const isWanted = isSelected || (object !== undefined && this.informer.spec.terminatingOnly === true);
    const held = this.#held.get(name);
    // The tracking watch of an unselected namespace is retried slowly and silently. If that namespace is now selected,
    // its objects wait for this watch, so it starts over at once.
    const startsOver = isSelected && held?.isSelected === false && held.status !== 'current';
    if (held && isWanted && !startsOver) {
      held.isSelected = isSelected;
      return;
    }
    if (held) this.drop(held, object ? 'unselected' : 'deleted');
    if (!isWanted) return;
    const namespace: HeldNamespace = { name, status: 'listing', isSelected, version: '' };
    this.#held.set(name, namespace);
    this.#source?.add(namespace);
  }

  #onListed({ held }: Part): void {
    for (const namespace of held) {
      if (this.#held.get(namespace.name) !== namespace) continue;
      const { name, status, isSelected } = namespace;
      namespace.status = 'current';
      if (status === 'stalled' && isSelected) this.#deps.onResumed(name);
      if (status !== 'current') this.#held.changes.next(name);
      this.#stopAwaiting(namespace);
    }
  }

  /** Resolves once each namespace has been listed or has stalled. One that is stalled already is not waited for. */
  async #untilListed(): Promise<void> {
    if (this.#stopped.signal.aborted) return;
    // When no namespace has answered for this long, 5 s by default, those that are left count as stalled.
    const patienceMs = Math.ceil(this.options.timeoutMs / 8);
    for (const namespace of this.#held.values()) {
      const { status, isSelected } = namespace;
      if (status === 'current' || (status === 'listing' && isSelected)) this.#awaited.add(namespace);
    }
    while (this.#awaited.size > 0) {
      const answered = await settlesWithin(firstValueFrom(this.#progress), patienceMs);
      // One list of the whole cluster may well take longer, and is no fault of a namespace.
      if (answered || this.#source instanceof ClusterSource) continue;
      const problem = `Its ${this.informer.spec.kind.plural} have not been listed within ${patienceMs} ms.`;
      for (const namespace of this.#awaited) this.stall(namespace, problem);
    }
  }

  #stopAwaiting(namespace: HeldNamespace): void {
    if (this.#awaited.delete(namespace)) this.#progress.next();
  }

  async #unlessStopped(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (!this.#stopped.signal.aborted) throw error;
    }
  }
}
