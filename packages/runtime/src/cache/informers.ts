import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { EMPTY, type Observable } from 'rxjs';
import type { Connection } from '../api/connection.ts';
import type { Write } from '../client/write-record.ts';
import { groupResourceOf, type Kind } from '../model/kind.ts';
import { getOrCreate, MultiMap } from '../util/maps.ts';
import { counter, gauge, type Sample } from '../util/metrics.ts';
import { Informer } from './informer.ts';
import { ALL_NAMESPACES } from './namespaces/held.ts';
import { LazyFeed } from './namespaces/lazy-feed.ts';
import type { NamespaceWatches } from './namespaces/watches.ts';
import { OnDemandWatches } from './on-demand/watches.ts';
import { Reflector, type Feed, type ReflectorOptions } from './reflector.ts';
import { scopeLabel, specId, type WatchSpec } from './watch-spec.ts';

const ON_DEMAND = 'on-demand';

interface InformersOptions {
  readonly connection: Connection;
  readonly logger: Logger;
  readonly registry: Registry;
  readonly watchTimeoutMs?: number | undefined;
}

export interface Watch {
  readonly informer: Informer;
  readonly feed: Feed;
  /** Its labels in metrics. Watches that handlers start by reading share one `scope`, as theirs would hold names. */
  readonly labels: { readonly kind: string; readonly scope: string };
  /** Named by a controller's definition, so it runs for as long as the manager does. */
  readonly declared: boolean;
  /** For a watch that is not declared: each failure of its first list. */
  readonly failures: Observable<unknown>;
}

/** A manager's informers: one for each `WatchSpec`, shared by its controllers, and told of each of its writes. */
export class Informers {
  readonly watchTimeoutMs: number;
  readonly #options: InformersOptions;
  readonly #watches = new Map<string, Watch & { users: number }>();
  /** By resource, and by namespace and name where they have one, so that a write does not visit thousands. */
  readonly #byTarget = new Map<string, MultiMap<string, Informer>>();
  readonly #writesInFlight = new Set<Write>();
  readonly #declared: { start(): void }[] = [];
  readonly #onDemand: OnDemandWatches;
  readonly #restarts;
  #namespaceWatches: NamespaceWatches | undefined;
  #removeGauges: (() => void)[] = [];
  #state: 'new' | 'started' | 'stopped' = 'new';

  constructor(options: InformersOptions) {
    this.#options = options;
    this.watchTimeoutMs = options.watchTimeoutMs ?? 40_000;
    const help = 'Lists and watches that had to start again.';
    this.#restarts = counter(options.registry, 'belay_watch_restarts_total', help, [
      'kind',
      'scope',
      'reason',
    ]);
    this.#onDemand = new OnDemandWatches(({ kind }) => this.#reflectorOptions({ kind, scope: ON_DEMAND }));
  }

  get watches(): Watch[] {
    return [...this.#watches.values()];
  }

  /** Before `start`, this declares the watch. Afterwards it starts one, which runs until each user has called `release`. */
  acquire(spec: WatchSpec): Watch {
    const watch = this.#watches.get(specId(spec)) ?? this.#create(spec);
    watch.users++;
    return watch;
  }

  release({ spec }: Informer): void {
    const watch = this.#watches.get(specId(spec));
    if (!watch || --watch.users > 0) return;
    watch.feed.stop();
    this.#watches.delete(specId(spec));
    this.#informersOf(spec.kind).delete(targetOf(spec), watch.informer);
  }

  /** The informer for exactly this spec, if one is running. */
  find(spec: WatchSpec): Informer | undefined {
    return this.#watches.get(specId(spec))?.informer;
  }

  /**
   * The synced informers that can serve a read of that kind and namespace, single objects aside. One that holds
   * metadata alone cannot: a handle would write such an object back as if it were whole. One that is polled may be
   * far behind what the reader has seen through a watch.
   */
  covering(kind: Kind, namespace: string | undefined): Informer[] {
    return this.#informersFor({ kind, namespace }).filter(
      (informer) => servesReads(informer, kind) && informer.covers(namespace),
    );
  }

  /** As `covering`, for a read across the namespaces that match the selector. */
  following(kind: Kind, namespaceSelector: string): Informer[] {
    return this.#informersFor({ kind }).filter(
      (informer) => servesReads(informer, kind) && informer.spec.namespaceSelector === namespaceSelector,
    );
  }

  onWrite(write: Write): void {
    this.#writesInFlight.add(write);
    void write.result.then(() => this.#writesInFlight.delete(write));
    for (const informer of this.#informersFor(write)) informer.onWrite(write);
  }

  /** Resolves once every cache shows every write, by anyone, that was complete at the time of the call. */
  async catchUp(): Promise<void> {
    await Promise.all(this.watches.map(({ feed }) => feed.catchUp()));
  }

  start(): void {
    this.#state = 'started';
    const { registry } = this.#options;
    this.#removeGauges = [
      gauge(registry, 'belay_watch_healthy', '1 while the watch is known to work.', ['kind', 'scope'], () =>
        this.#samples(({ feed }) => Number(feed.health.healthy), Math.min),
      ),
      gauge(registry, 'belay_cache_objects', 'Objects in the cache.', ['kind', 'scope'], () =>
        this.#samples(
          ({ informer }) => informer.store.objects.size,
          (a, b) => a + b,
        ),
      ),
    ];
    for (const feed of this.#declared) feed.start();
  }

  stop(): void {
    this.#state = 'stopped';
    for (const { feed } of this.#watches.values()) feed.stop();
    for (const remove of this.#removeGauges) remove();
  }

  #create(spec: WatchSpec): Watch & { users: number } {
    const declared = this.#state === 'new';
    const labels = { kind: spec.kind.kind, scope: declared ? scopeLabel(spec) : ON_DEMAND };
    const options = declared ? this.#reflectorOptions(labels) : this.#onDemand.optionsFor(spec.kind);
    const informer = new Informer(spec, options);
    // A write that is in flight now may land after the first list, so the new overlay needs its reply too.
    for (const write of this.#writesInFlight) {
      if (groupResourceOf(write.kind) === groupResourceOf(spec.kind)) informer.onWrite(write);
    }
    const feed = spec.namespaceSelector
      ? this.#followNamespaces(informer, options)
      : declared
        ? new Reflector(spec, informer, options)
        : this.#onDemand.open(informer);
    if (this.#state === 'stopped') feed.stop();
    else if ('start' in feed && declared) this.#declared.push(feed);
    else if ('start' in feed) feed.start();
    const watch = {
      informer,
      feed,
      labels,
      declared,
      failures: 'failures' in feed ? feed.failures : EMPTY,
      users: 0,
    };
    this.#watches.set(specId(spec), watch);
    this.#informersOf(spec.kind).add(targetOf(spec), informer);
    return watch;
  }

  #followNamespaces(informer: Informer, options: ReflectorOptions): LazyFeed {
    const { logger, registry } = this.#options;
    const namespaces = this.acquire(ALL_NAMESPACES).informer;
    return new LazyFeed(async (onFailure) => {
      const { NamespaceWatches } = await import('./namespaces/watches.ts');
      this.#namespaceWatches ??= new NamespaceWatches(namespaces, logger, registry);
      return this.#namespaceWatches.open(informer, { options, onFailure });
    });
  }

  #reflectorOptions(labels: Watch['labels']): ReflectorOptions {
    const { connection, logger } = this.#options;
    this.#restarts.inc({ ...labels, reason: 'error' }, 0);
    return {
      connection,
      timeoutMs: this.watchTimeoutMs,
      log: logger.child({ watch: labels.kind, scope: labels.scope }),
      onRestart: (reason) => this.#restarts.inc({ ...labels, reason }),
    };
  }

  /** Those of the whole cluster, those of the namespace, and those of the very object. */
  #informersFor(target: WatchSpec): Informer[] {
    const ofKind = this.#informersOf(target.kind);
    const found = [...ofKind.get('')];
    if (target.namespace) for (const each of ofKind.get(target.namespace)) found.push(each);
    if (target.name) for (const each of ofKind.get(targetOf(target))) found.push(each);
    return found;
  }

  #informersOf(kind: Kind): MultiMap<string, Informer> {
    return getOrCreate(this.#byTarget, groupResourceOf(kind), () => new MultiMap());
  }

  /** Watches that have the same labels are combined into one sample. */
  #samples(read: (watch: Watch) => number, combine: (a: number, b: number) => number): Sample[] {
    const samples = new Map<string, Sample>();
    for (const watch of this.#watches.values()) {
      const { informer, labels, declared } = watch;
      if (!declared && !informer.synced) continue;
      const id = `${labels.kind} ${labels.scope}`;
      const other = samples.get(id);
      samples.set(id, [labels, other ? combine(other[1], read(watch)) : read(watch)]);
    }
    return [...samples.values()];
  }
}

function servesReads({ synced, isPolled, spec }: Informer, kind: Kind): boolean {
  const isWhole = !spec.terminatingOnly && !spec.metadataOnly;
  return synced && !isPolled && isWhole && spec.kind.apiVersion === kind.apiVersion;
}

function targetOf({ namespace = '', name }: WatchSpec): string {
  return name ? `${namespace}/${name}` : namespace;
}
