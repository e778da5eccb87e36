import type { Logger } from 'pino';
import { merge, Subscription } from 'rxjs';
import type { Change, Informer } from '../cache/informer.ts';
import { isSelective, type WatchSpec } from '../cache/watch-spec.ts';
import { keyOf } from '../model/objects.ts';
import type { Outcome, QueueEvent, WorkItem } from '../queue/contract.ts';
import { WorkQueue } from '../queue/workqueue.ts';
import type { ControllerDeps } from './deps.ts';
import { Fights } from './fights/fights.ts';
import { LeadershipReaders } from './leadership.ts';
import { controllerGauges, controllerMetrics } from './metrics.ts';
import { ObjectStates, type ObjectState } from './object-state.ts';
import type { ControllerPlan } from './plan.ts';
import { Primaries } from './primaries.ts';
import { CachedReads } from './reads.ts';
import { toQuery } from './run/context.ts';
import { Handlers, type Assignment } from './run/handlers.ts';
import { SelfEvents } from './self-events.ts';
import type { Share } from './share.ts';
import { childChanges, passes, triggered, watchedChanges, type Request } from './sources.ts';
import { Journal } from './why/journal.ts';
import type { Cause } from './why/record.ts';

const DONE: Outcome = { type: 'done' };
const DEFAULT_CONCURRENCY = 4;

/**
 * One running controller. It turns changes into keys for the queue, and each key that the queue hands out into a
 * reconcile. Start here to find out why an object was, or was not, reconciled.
 */
export class ControllerRunner {
  readonly plan: ControllerPlan;
  readonly queue: WorkQueue<'echo' | 'fight', Cause>;
  readonly handlers: Handlers;
  readonly #deps: ControllerDeps;
  readonly #log: Logger;
  readonly #states = new ObjectStates();
  readonly #primaries: Primaries;
  readonly #reads: CachedReads;
  readonly #selfEvents: SelfEvents;
  readonly #fights: Fights;
  readonly #journal: Journal;
  readonly #subscriptions = new Subscription();
  #firstPass = Promise.withResolvers<void>();
  #started = false;

  /** Declares the plan's watches, and queues what they deliver. Nothing is reconciled until `start`. */
  constructor(plan: ControllerPlan, deps: ControllerDeps) {
    const { name, concurrency = DEFAULT_CONCURRENCY, backoff, for: kind } = plan.definition;
    const informersOf = (specs: readonly WatchSpec[]) =>
      specs.map((spec) => deps.informers.acquire(spec).informer);
    const metrics = controllerMetrics(deps.registry, name);

    this.plan = plan;
    this.#deps = deps;
    this.#log = deps.logger.child({ controller: name });
    this.queue = new WorkQueue({
      concurrency,
      backoff,
      clock: deps.caller.clock,
      accepts: deps.shareOf && ((key) => this.#accepts(key)),
      work: (item) => this.#work(item),
    });
    this.#fights = new Fights({ kind, clock: deps.caller.clock, log: this.#log, onBackoff: metrics.fight });
    this.#journal = new Journal(plan.definition, deps, this.queue);
    this.#selfEvents = new SelfEvents(this.queue, this.#states, this.#fights, this.#journal);
    this.#primaries = new Primaries(deps.informers, plan);
    this.#reads = new CachedReads(deps.informers, (key, change) => this.#wake(key, 'read', change));
    if (deps.leadership)
      this.#reads.leadership = new LeadershipReaders(deps.leadership, (key) => this.#wake(key, 'leadership'));
    const owned = informersOf(plan.owned);
    this.handlers = new Handlers({ plan, deps, reads: this.#reads, owned }, metrics, (key) =>
      this.queue.releaseWorker(key),
    );

    const list = (query = {}) => this.#primaries.list(toQuery(kind, query));
    const requests = merge(
      childChanges(kind, owned),
      ...plan.watched.map(({ definition, specs }) =>
        watchedChanges(definition, informersOf(specs), list, this.#log),
      ),
    );
    const changesOf = (informers: readonly Informer[]) => merge(...informers.map(({ changes }) => changes));
    for (const subscription of [
      requests.subscribe((request) => this.#onRequest(request)),
      changesOf(this.#primaries.selected).subscribe((change) => this.#onSelected(change)),
      changesOf(this.#primaries.tracked).subscribe((change) => this.#onTracked(change)),
      this.#primaries.gate?.released.subscribe((key) => this.#wake(key, 'namespace')),
      this.queue.events.subscribe(metrics.onQueueEvent),
      this.queue.events.subscribe((event) => this.#logDelay(event)),
    ])
      this.#subscriptions.add(subscription);
  }

  /** How many objects of the first list have not had their first pass. */
  get initialPending(): number {
    return this.#states.initialPending;
  }

  /** Resolves once it has started, and `initialPending` is zero. */
  get firstPass(): Promise<void> {
    return this.#firstPass.promise;
  }

  /** Registers this controller's gauges, and returns a function that removes them. */
  addGauges(): () => void {
    const { name, concurrency = DEFAULT_CONCURRENCY } = this.plan.definition;
    return controllerGauges(this.#deps.registry, name, {
      queue: this.queue,
      handlers: this.handlers,
      concurrency,
    });
  }

  start(): void {
    this.#started = true;
    this.#journal.start();
    this.#subscriptions.add(
      triggered(this.plan.definition, this.#log).subscribe((each) => this.#onRequest(each)),
    );
    this.queue.start();
    if (this.initialPending === 0) this.#firstPass.resolve();
  }

  /** Starts nothing more, and resolves when the reconciles in progress have ended. Until then it follows deletions. */
  async stop(): Promise<void> {
    await this.queue.stop();
    this.handlers.close();
    this.#fights.close();
    this.#subscriptions.unsubscribe();
  }

  /** Call when shares have opened. Their objects are treated as those of a first list are. */
  queueShares(shares: ReadonlySet<Share | undefined>): void {
    const hadPassed = this.initialPending === 0;
    for (const informer of [...this.#primaries.selected, ...this.#primaries.tracked]) {
      const source = informer.spec;
      for (const [key, object] of informer.store.objects) {
        if (!shares.has(this.#deps.shareOf!(key))) continue;
        this.#onSelected({ type: 'listed', source, key, object, previous: undefined, candidateWrites: [] });
      }
    }
    if (this.#started && hadPassed && this.initialPending > 0) this.#firstPass = Promise.withResolvers();
  }

  /** Call when shares have stopped being open. The objects are still there, so this is no removal. */
  forgetClosedShares(): void {
    for (const key of new Set([...this.queue.keys(), ...this.#states.keys()]))
      if (!this.#accepts(key)) this.#forget(this.#states.of(key));
  }

  /** The incarnation that the queue's entry for this key stands for. */
  uidOf(key: string): string | undefined {
    return this.#states.find(key)?.pendingRemovals[0]?.object.metadata.uid ?? this.#primaries.uidOf(key);
  }

  #accepts(key: string): boolean {
    const { shareOf } = this.#deps;
    const state = shareOf ? shareOf(key)?.state : 'open';
    return state === 'draining' ? Boolean(this.#states.find(key)?.pendingRemovals.length) : state === 'open';
  }

  /** Drops a key's timer, backoff and reads, and with the reads any watch that only they needed. */
  #forget(state: ObjectState): void {
    this.queue.reset(state.key);
    this.#fights.forget(state.key);
    this.#markPassed(state);
    state.pendingRemovals.length = state.selfEventStreak = 0;
    if (!state.assigned) this.#reads.retain(state, 'none');
    this.#states.dropIfEmpty(state);
  }

  #onSelected(change: Change): void {
    const { type, key, object } = change;
    if (type === 'removed') return this.#onRemoved(change);
    if (!this.#accepts(key)) return;
    const { definition, finalizer } = this.plan;
    if (!finalizer?.wasStrippedBy(change) && !passes(definition.filter, change, this.#log)) return;
    if (type === 'updated') return this.#wake(key, 'object', change);

    if (type === 'listed') this.#states.setInitialPending(this.#states.of(key), true);
    // The predecessor's removal is still on its way through the tracking watch. Its backoff must not pass to this one.
    const inherits = this.#primaries.tracksPredecessor(key, object.metadata.uid);
    if (inherits && !this.#states.find(key)?.pendingRemovals.length) this.queue.reset(key);
    // Not through `#wake`: a new incarnation needs its first reconcile even if its predecessor's handler created it.
    this.queue.add(key, type === 'listed' ? 'backlog' : 'change');
    if (type === 'listed') this.#journal.onListed(key);
    else this.#journal.onWake(key, 'object', change);
  }

  #onTracked(change: Change): void {
    const { type, key, object, source } = change;
    const informer = this.#primaries.informerOf(key);
    if (!informer || informer.spec === source) {
      return type === 'removed' ? this.#onRemoved(change) : this.#wake(key, 'object', change);
    }
    // The selected watch has this name too, and reports its changes. But it may show a successor already, and then
    // this is the only news that a `finalize` in progress gets of its object's end.
    const { uid } = object.metadata;
    if (type === 'removed' && this.#primaries.uidOf(key) !== uid)
      this.#states.find(key)?.current?.onLeftWatch(change);
  }

  #onRemoved(change: Change): void {
    const { key, object, source, namespaceWas } = change;
    const state = this.#states.of(key);
    this.#markPassed(state);
    state.current?.onLeftWatch(change);
    if (state.pendingRemovals.length === 0) {
      this.queue.reset(key);
      state.selfEventStreak = 0;
      this.#fights.forget(key);
      if (!state.assigned) this.#reads.retain(state, 'none');
    }
    // A standby has never reconciled the object, and would hoard every deletion until it became the leader.
    const share = this.#deps.shareOf?.(key);
    if (this.#started && share?.state !== 'closed' && !source.terminatingOnly) {
      if (this.plan.finalizer?.mayHaveLostLabel(change))
        state.pendingRemovals.push({ task: 'restoreLabel', object, namespaceWas });
      if (this.plan.definition.removed)
        state.pendingRemovals.push({ task: 'callRemoved', object, namespaceWas });
      if (state.pendingRemovals.length > 0) share?.setBusy(state, true);
    }
    this.#queueWhatIsLeft(state);
    this.#journal.onWake(key, 'object', change);
    this.#states.dropIfEmpty(state);
  }

  #onRequest({ target, via, change }: Request): void {
    const key = keyOf(this.plan.definition.for.namespaced ? target : { name: target.name });
    const uid = this.#primaries.uidOf(key);
    if (uid !== undefined && uid === (target.uid ?? uid)) this.#wake(key, via, change);
  }

  #wake(key: string, via: Cause['type'], change?: Change): void {
    if (change) return this.#selfEvents.onChange(key, change, via);
    this.queue.add(key);
    this.#journal.onWake(key, via);
  }

  async #work(item: WorkItem): Promise<Outcome> {
    const state = this.#states.of(item.key);
    if (!this.#accepts(item.key)) {
      this.#forget(state);
      return DONE;
    }
    const share = this.#deps.shareOf?.(item.key);
    const hook = this.#journal.hookFor(item, state);
    const assignment = { item, state, share, hook, onWrite: this.#selfEvents.follow(item) };
    state.assigned = true;
    share?.setBusy(state, true);
    const isRemoval = state.pendingRemovals.length > 0;
    const outcome = await (isRemoval ? this.#runRemoved(assignment) : this.#reconcile(assignment));
    state.assigned = false;
    if (share) {
      // A drain waits for the removals that are ready to run, but not for the backoff of one that has just failed.
      const isDelayed = isRemoval && outcome.type !== 'done';
      share.setBusy(state, share.state !== 'closed' && state.pendingRemovals.length > 0 && !isDelayed);
      if (!this.#accepts(item.key)) this.#forget(state);
    }
    this.#states.dropIfEmpty(state);
    return outcome;
  }

  async #reconcile(assignment: Assignment): Promise<Outcome> {
    const { state } = assignment;
    const informer = this.#primaries.informerOf(state.key);
    const delivered = informer?.delivered(state.key);
    if (!informer || !delivered) return DONE;
    if (this.#primaries.gate?.holdsBack(state.key, delivered, informer)) {
      // A stalled namespace must not keep a sidecar unready.
      this.#markPassed(state);
      return DONE;
    }
    const outcome = await this.handlers.reconcile(assignment, informer, delivered);

    const stillHere = this.#primaries.uidOf(state.key) === delivered.metadata.uid;
    // A reconcile that failed may not have reached all that it depends on, so it keeps the older reads too.
    this.#reads.retain(state, !stillHere ? 'none' : 'error' in outcome ? 'all' : 'renewed');
    if (stillHere && outcome.type !== 'retry') this.#markPassed(state);
    return outcome;
  }

  async #runRemoved(assignment: Assignment): Promise<Outcome> {
    const { state } = assignment;
    const removal = state.pendingRemovals[0]!;
    const laterUids = [
      ...state.pendingRemovals.map(({ object }) => object.metadata.uid),
      this.#primaries.uidOf(state.key),
    ];
    const replaced = laterUids.some((uid) => uid !== undefined && uid !== removal.object.metadata.uid);
    // An object that has left a selector is read again. If its namespace has gone since, a 403 must not be retried for ever.
    const { gate, selected } = this.#primaries;
    const namespaceWas =
      removal.namespaceWas ??
      (isSelective(selected[0]!.spec) ? gate?.fateOfNamespace(removal.object, selected[0]!) : undefined);
    const outcome = await this.handlers.runRemoved(assignment, { ...removal, namespaceWas }, replaced);
    this.#reads.retain(state, 'none');
    if (outcome.type === 'retry' || outcome.type === 'requeue') return outcome;

    state.pendingRemovals.shift();
    this.queue.reset(state.key);
    this.#queueWhatIsLeft(state);
    // The reset has dropped the causes of whatever was waiting behind this removal.
    const { uid } = removal.object.metadata;
    const hasSuccessor = (this.#primaries.uidOf(state.key) ?? uid) !== uid;
    const change = hasSuccessor ? 'replaced' : state.pendingRemovals.length > 0 ? 'left' : 'added';
    this.#journal.onWake(state.key, 'object', change);
    return DONE;
  }

  /** After an incarnation has gone: the next pending removal, or a successor that has been waiting. */
  #queueWhatIsLeft({ key, pendingRemovals }: ObjectState): void {
    if (pendingRemovals.length > 0 || this.#primaries.informerOf(key)) this.queue.add(key);
  }

  #markPassed(state: ObjectState): void {
    this.#states.setInitialPending(state, false);
    if (this.#started && this.initialPending === 0) this.#firstPass.resolve();
  }

  #logDelay(event: QueueEvent): void {
    if (event.type !== 'delayed') return;
    const { key, reason, delayMs } = event;
    this.#log.debug({ object: key, reason, delayMs: Math.round(delayMs) }, 'The next reconcile is scheduled');
  }
}
