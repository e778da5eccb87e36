import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Subject, type Observable } from 'rxjs';
import type { Connection } from '../api/connection.ts';
import type { Write } from '../client/write-record.ts';
import { groupResourceOf, type Kind } from '../model/kind.ts';
import { keyOf } from '../model/objects.ts';
import { MultiMap } from '../util/maps.ts';
import { counter, gauge, type Sample } from '../util/metrics.ts';
import { Informer } from './informer.ts';
import { scopeLabel, specId, type WatchSpec } from './watch-spec.ts';

export interface InformersOptions {
  readonly connection: Connection;
  readonly logger: Logger;
  readonly registry: Registry;
  readonly watchTimeoutMs?: number | undefined;
}

export interface Watch {
  readonly informer: Informer;
  /** Its labels in metrics. Watches that handlers start by reading share one `scope`, as theirs would hold names. */
  readonly labels: { readonly kind: string; readonly scope: string };
  /** Named by a controller's definition, so it runs for as long as the manager does. */
  readonly declared: boolean;
  readonly failures: Observable<unknown>;
}

interface SharedWatch extends Watch {
  readonly stop: AbortController;
  users: number;
}

/** A manager's informers: one for each `WatchSpec`, shared by its controllers, and told of each of its writes. */
export class Informers {
  readonly watchTimeoutMs: number;
  readonly #options: InformersOptions;
  readonly #watches = new Map<string, SharedWatch>();
  /** By resource; those of single objects by resource and key, so that a write does not visit thousands. */
  readonly #byTarget = new MultiMap<string, Informer>();
  readonly #writesInFlight = new Set<Write>();
  readonly #restarts;
  #removeGauges: (() => void)[] = [];
  #state: 'new' | 'started' | 'stopped' = 'new';

  constructor(options: InformersOptions) {
    this.#options = options;
    this.watchTimeoutMs = options.watchTimeoutMs ?? 40_000;
    const help = 'Lists and watches that failed.';
    this.#restarts = counter(options.registry, 'belay_watch_restarts_total', help, [
      'kind',
      'scope',
      'reason',
    ]);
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
    watch.stop.abort();
    this.#watches.delete(specId(spec));
    this.#byTarget.delete(targetOf(spec), watch.informer);
  }

  /** The informer for exactly this spec, if one is running. */
  find(spec: WatchSpec): Informer | undefined {
    return this.#watches.get(specId(spec))?.informer;
  }

  /**
   * The synced informers that can serve a read of that kind and namespace, single objects aside. One that holds
   * metadata alone cannot: a handle would write such an object back as if it were whole.
   */
  covering(kind: Kind, namespace: string | undefined): Informer[] {
    return [...this.#byTarget.get(targetOf({ kind }))].filter(
      ({ synced, spec }) =>
        synced &&
        spec.kind.apiVersion === kind.apiVersion &&
        !spec.terminatingOnly &&
        !spec.metadataOnly &&
        (!spec.namespace || spec.namespace === namespace),
    );
  }

  onWrite(write: Write): void {
    this.#writesInFlight.add(write);
    void write.result.then(() => this.#writesInFlight.delete(write));
    for (const informer of this.#byTarget.get(targetOf({ kind: write.kind }))) informer.onWrite(write);
    for (const informer of this.#byTarget.get(targetOf(write))) informer.onWrite(write);
  }

  start(): void {
    this.#state = 'started';
    const { registry } = this.#options;
    this.#removeGauges = [
      gauge(registry, 'belay_watch_healthy', '1 while the watch is known to work.', ['kind', 'scope'], () =>
        this.#samples(({ reflector }) => Number(reflector.health.healthy), Math.min),
      ),
      gauge(registry, 'belay_cache_objects', 'Objects in the cache.', ['kind', 'scope'], () =>
        this.#samples(
          ({ store }) => store.objects.size,
          (a, b) => a + b,
        ),
      ),
    ];
    for (const { informer, stop } of this.#watches.values()) void informer.reflector.run(stop.signal);
  }

  stop(): void {
    this.#state = 'stopped';
    for (const { stop } of this.#watches.values()) stop.abort();
    for (const remove of this.#removeGauges) remove();
  }

  #create(spec: WatchSpec): SharedWatch {
    const { connection, logger } = this.#options;
    const declared = this.#state === 'new';
    const labels = { kind: spec.kind.kind, scope: declared ? scopeLabel(spec) : 'on-demand' };
    const failures = new Subject<unknown>();
    const informer = new Informer(spec, {
      connection,
      timeoutMs: this.watchTimeoutMs,
      log: logger.child({ watch: labels.kind, scope: labels.scope }),
      onFailure: (reason, error) => {
        this.#restarts.inc({ ...labels, reason });
        failures.next(error);
      },
    });
    const watch = { informer, labels, declared, failures, stop: new AbortController(), users: 0 };
    this.#watches.set(specId(spec), watch);
    this.#byTarget.add(targetOf(spec), informer);
    this.#restarts.inc({ ...labels, reason: 'error' }, 0);
    // A write that is in flight now may land after the first list, so the new overlay needs its reply too.
    for (const write of this.#writesInFlight) {
      if (groupResourceOf(write.kind) === groupResourceOf(spec.kind)) informer.onWrite(write);
    }
    if (this.#state === 'started') void informer.reflector.run(watch.stop.signal);
    return watch;
  }

  /** Watches that have the same labels are combined into one sample. */
  #samples(read: (informer: Informer) => number, combine: (a: number, b: number) => number): Sample[] {
    const samples = new Map<string, Sample>();
    for (const { informer, labels, declared } of this.#watches.values()) {
      if (!declared && !informer.synced) continue;
      const id = `${labels.kind} ${labels.scope}`;
      const other = samples.get(id);
      samples.set(id, [labels, other ? combine(other[1], read(informer)) : read(informer)]);
    }
    return [...samples.values()];
  }
}

function targetOf({ kind, namespace, name }: WatchSpec): string {
  return name ? `${groupResourceOf(kind)}/${keyOf({ namespace, name })}` : groupResourceOf(kind);
}
