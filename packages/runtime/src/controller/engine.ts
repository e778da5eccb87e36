import type { Logger } from 'pino';
import { merge, Subscription } from 'rxjs';
import type { Change, Informer } from '../cache/informer.ts';
import { getOrCreate } from '../util/maps.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import type { Write } from '../client/write-record.ts';
import type { Outcome, Turn } from '../queue/contract.ts';
import { WorkQueue } from '../queue/workqueue.ts';
import { toQuery } from './run/context.ts';
import type { Controller, Watched } from './contract.ts';
import { causeOf } from './echo.ts';
import type { Environment } from './environment.ts';
import { Finalizer } from './finalizer.ts';
import { controllerGauges, controllerMetrics } from './metrics.ts';
import { Primaries } from './primaries.ts';
import { Reads } from './run/reads.ts';
import type { Author } from './run/run.ts';
import { childChanges, passes, triggered, watchedChanges, type Nudge } from './sources.ts';
import { ownedBy, primarySubsets, secondarySubsets } from './subsets.ts';
import { Worker } from './worker.ts';

const DONE: Outcome = { type: 'done' };

/** One running controller: turns changes into keys for the queue, and each turn of a key into a job for the worker. */
export class Engine {
  readonly definition: Controller;
  readonly queue: WorkQueue;
  readonly worker: Worker;
  /** Returns what withdraws them. A standby shows its gauges too. */
  readonly showGauges: () => () => void;
  /** The objects of the first list that have not passed yet. */
  readonly unpassed = new Set<string>();
  readonly #log: Logger;
  readonly #primaries: Primaries;
  readonly #finalizer: Finalizer | undefined;
  readonly #reads: Reads;
  /** For each name, the incarnations that still await `removed`, oldest first. They run before any successor. */
  readonly #departed = new Map<string, KubeObject[]>();
  readonly #subscriptions = new Subscription();
  readonly #passed = Promise.withResolvers<void>();
  #started = false;

  constructor(definition: Controller, environment: Environment) {
    const { caches, placement, registry, scope } = environment;
    const { name, concurrency = 4, backoff, finalizer, watches = [] } = definition;
    const metrics = controllerMetrics(registry, name);
    const subsets = primarySubsets(definition, placement);
    const informersFor = (watched: Watched) =>
      secondarySubsets(watched, definition, placement).map((subset) => caches.acquire(subset).informer);

    this.definition = definition;
    this.#log = environment.logger.child({ controller: name });
    this.#finalizer = finalizer ? new Finalizer(finalizer, subsets[0]!, placement.shard?.name) : undefined;
    this.#primaries = new Primaries(caches, subsets, this.#finalizer);
    this.#reads = new Reads(caches, (key, change) => this.#wake(key, change));
    const owned = ownedBy(definition).flatMap(informersFor);
    this.worker = new Worker(
      { definition, environment, reads: this.#reads, owned },
      this.#finalizer,
      metrics,
    );
    this.queue = new WorkQueue({
      concurrency,
      backoff,
      clock: scope.clock,
      work: (turn) => this.#work(turn),
      onReady: metrics.added,
      onDelay: (reason) => {
        metrics.delayed();
        if (reason === 'clamp') metrics.clamped();
      },
    });
    this.showGauges = () =>
      controllerGauges(registry, name, {
        queue: this.queue,
        concurrency,
        runningMs: () => this.worker.runningMs(),
        stuck: () => this.worker.stuck().length,
      });

    const list = (query = {}) => this.#primaries.list(toQuery(definition.for, query));
    const nudges = merge(
      childChanges(definition, owned),
      ...watches.map((watched) => watchedChanges(watched, informersFor(watched), list, this.#log)),
    );
    this.#subscriptions.add(nudges.subscribe((nudge) => this.#nudge(nudge)));
    for (const informer of this.#primaries.selected) {
      this.#subscriptions.add(informer.changes.subscribe((change) => this.#onSelected(informer, change)));
    }
    for (const informer of this.#primaries.tracked) {
      this.#subscriptions.add(informer.changes.subscribe((change) => this.#onTracked(informer, change)));
    }
  }

  start(): void {
    this.#started = true;
    this.#subscriptions.add(triggered(this.definition, this.#log).subscribe((nudge) => this.#nudge(nudge)));
    this.queue.start();
    if (this.unpassed.size === 0) this.#passed.resolve();
  }

  /** Resolves once it has started and `unpassed` is empty. */
  get passed(): Promise<void> {
    return this.#passed.promise;
  }

  /** Takes no more work, and resolves when the runs in progress have settled. They can be revoked until then. */
  async stop(): Promise<void> {
    await this.queue.stop();
    this.worker.close();
    this.#subscriptions.unsubscribe();
  }

  /** The incarnation that the queue's entry for this key stands for. */
  uidOf(key: string): string | undefined {
    return this.#departed.get(key)?.[0]?.metadata.uid ?? this.#primaries.uidOf(key);
  }

  #onSelected(informer: Informer, change: Change): void {
    const { type, key, object, previous } = change;
    if (type === 'removed') return this.#onLeft(informer, change, true);
    const finalizerLost =
      previous && this.#finalizer?.isInPlace(previous) && !this.#finalizer.isInPlace(object);
    if (!finalizerLost && !passes(this.definition.filter, change, this.#log)) return;
    if (type === 'listed') this.unpassed.add(key);
    // A new incarnation is nobody's echo, even if its predecessor's run created it.
    if (type === 'updated') this.#wake(key, change);
    else {
      // Whatever the queue holds is left from finalizing a predecessor, whose own watch lags.
      if (this.#primaries.hasPredecessor(key, object.metadata.uid) && !this.#departed.has(key))
        this.queue.reset(key);
      this.queue.add(key, type === 'listed' ? 'backlog' : 'change');
    }
  }

  #onTracked(informer: Informer, change: Change): void {
    const holder = this.#primaries.holder(change.key);
    if (holder && holder !== informer) {
      // The selected watch may be a whole incarnation ahead. If so, a finalize in progress is stale.
      const { uid } = change.object.metadata;
      if (change.type === 'removed' && this.#primaries.uidOf(change.key) !== uid)
        this.worker.onLeft(change.key, uid, true);
      return;
    }
    if (change.type === 'removed') this.#onLeft(informer, change, false);
    else this.#wake(change.key, change);
  }

  #onLeft(informer: Informer, { key, object }: Change, announce: boolean): void {
    this.#pass(key);
    this.worker.onLeft(key, object.metadata.uid, informer.selective);
    // While `removed` is pending for an earlier incarnation, the queue's state is that one's.
    if (!this.#departed.has(key)) {
      this.queue.reset(key);
      if (!this.worker.isRunning(key)) this.#reads.settle(key, 'none');
    }
    // A standby never ran the object, and would hoard every deletion until it became the leader.
    if (announce && this.#started && (this.definition.removed || this.#finalizer?.mayLoseTrackOf(object)))
      getOrCreate(this.#departed, key, () => []).push(object);
    if (this.#departed.has(key) || this.#primaries.holder(key)) this.queue.add(key);
  }

  #pass(key: string): void {
    if (this.unpassed.delete(key) && this.unpassed.size === 0 && this.#started) this.#passed.resolve();
  }

  #nudge({ target, change }: Nudge): void {
    const key = keyOf(this.definition.for.namespaced ? target : { name: target.name });
    const uid = this.#primaries.uidOf(key);
    if (uid !== undefined && uid === (target.uid ?? uid)) this.#wake(key, change);
  }

  /** Runs the key again, unless the change turns out to be the echo of one of that key's own runs. */
  #wake(key: string, change: Change | undefined): void {
    const isOwn = ({ author }: Write) => {
      const { controller, turn } = (author ?? {}) as Partial<Author>;
      return controller === this.definition.name && turn?.key === key;
    };
    if (!change?.suspects?.some(isOwn)) return this.queue.add(key);
    void causeOf(change, isOwn).then((write) =>
      write ? this.queue.echo((write.author as Author).turn) : this.queue.add(key),
    );
  }

  async #work(turn: Turn): Promise<Outcome> {
    const { key } = turn;
    const departed = this.#departed.get(key);
    if (departed) return this.#seeOff(turn, departed);

    const informer = this.#primaries.holder(key);
    const delivered = informer?.delivered(key);
    if (!informer || !delivered) return DONE;
    const { uid } = delivered.metadata;
    const outcome = await this.worker.reconcile(turn, informer, delivered);

    const stillHere = this.#primaries.uidOf(key) === uid;
    this.#reads.settle(key, !stillHere ? 'none' : 'error' in outcome ? 'all' : 'renewed');
    if (stillHere && outcome.type !== 'retry') this.#pass(key);
    return outcome;
  }

  async #seeOff(turn: Turn, departed: KubeObject[]): Promise<Outcome> {
    const { key } = turn;
    const last = departed[0]!;
    const successor = departed[1]?.metadata.uid ?? this.#primaries.uidOf(key);
    const replaced = successor !== undefined && successor !== last.metadata.uid;
    const outcome = await this.worker.removed(turn, last, replaced, this.#primaries.selected[0]!.selective);
    this.#reads.settle(key, 'none');
    if (outcome.type === 'retry' || outcome.type === 'requeue') return outcome;

    departed.shift();
    if (departed.length === 0) this.#departed.delete(key);
    this.queue.reset(key);
    if (departed.length > 0 || this.#primaries.holder(key)) this.queue.add(key);
    return DONE;
  }
}
