import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Subject, type Observable } from 'rxjs';
import type { Connection } from '../api/connection.ts';
import { kindId, type Kind } from '../model/kind.ts';
import { MultiMap } from '../util/maps.ts';
import { counter, gauge, type Sample } from '../util/metrics.ts';
import { keyOf, type ObjectName } from '../model/objects.ts';
import type { Write } from '../client/write-record.ts';
import { Informer, type Subset } from './informer.ts';

export interface CachesOptions {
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

interface Running extends Watch {
  readonly stop: AbortController;
  users: number;
}

/** A manager's informers: one for each subset, shared by its controllers, and told of each write. */
export class Caches {
  readonly watchTimeoutMs: number;
  readonly #options: CachesOptions;
  readonly #watches = new Map<string, Running>();
  /** By kind; those of single objects by kind and key, since there can be thousands. */
  readonly #audiences = new MultiMap<string, Informer>();
  readonly #inFlight = new Set<Write>();
  readonly #restarts;
  #withdrawGauges: (() => void)[] = [];
  #state: 'new' | 'started' | 'stopped' = 'new';

  constructor(options: CachesOptions) {
    this.#options = options;
    this.watchTimeoutMs = options.watchTimeoutMs ?? 40_000;
    this.#restarts = counter(
      options.registry,
      'belay_watch_restarts_total',
      'Lists and watches that failed.',
      ['kind', 'scope', 'reason'],
    );
  }

  get watches(): Watch[] {
    return [...this.#watches.values()];
  }

  /** Starts one if need be. Follow it with `acquire`, or it never stops. */
  informerOf(subset: Subset): Informer {
    return (this.#watches.get(subsetId(subset)) ?? this.#create(subset)).informer;
  }

  /** Before `start`, this declares the subset. Afterwards it is watched until each user has called `release`. */
  acquire(subset: Subset): Watch {
    const watch = this.#watches.get(subsetId(subset)) ?? this.#create(subset);
    watch.users++;
    return watch;
  }

  release({ subset }: Informer): void {
    const watch = this.#watches.get(subsetId(subset));
    if (!watch || --watch.users > 0) return;
    watch.stop.abort();
    this.#watches.delete(subsetId(subset));
    this.#audiences.delete(audienceOf(subset), watch.informer);
  }

  /**
   * The synced informers of that kind that cover the namespace, single objects aside. None holds metadata alone: a
   * handle would write such an object back as if it were whole.
   */
  covering(kind: Kind, namespace: string | undefined): Informer[] {
    return [...this.#audiences.get(kindId(kind))].filter(
      ({ synced, subset }) =>
        synced &&
        !subset.terminatingOnly &&
        !subset.metadataOnly &&
        (!subset.namespace || subset.namespace === namespace),
    );
  }

  track(write: Write): void {
    this.#inFlight.add(write);
    void write.result.then(() => this.#inFlight.delete(write));
    for (const informer of this.#audiences.get(kindId(write.kind))) informer.track(write);
    for (const informer of this.#audiences.get(audienceOf(write))) informer.track(write);
  }

  start(): void {
    this.#state = 'started';
    const { registry } = this.#options;
    this.#withdrawGauges = [
      gauge(registry, 'belay_watch_healthy', '1 while the watch is known to work.', ['kind', 'scope'], () =>
        this.#samples(({ reflector }) => Number(reflector.healthy), Math.min),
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
    for (const withdraw of this.#withdrawGauges) withdraw();
  }

  #create(subset: Subset): Running {
    const { connection, logger } = this.#options;
    const declared = this.#state === 'new';
    const labels = { kind: subset.kind.kind, scope: declared ? scopeOf(subset) : 'on-demand' };
    const failures = new Subject<unknown>();
    const informer = new Informer(subset, {
      connection,
      timeoutMs: this.watchTimeoutMs,
      log: logger.child({ watch: labels.kind, scope: labels.scope }),
      onFailure: (reason, error) => {
        this.#restarts.inc({ ...labels, reason });
        failures.next(error);
      },
    });
    const watch = { informer, labels, declared, failures, stop: new AbortController(), users: 0 };
    this.#watches.set(subsetId(subset), watch);
    this.#audiences.add(audienceOf(subset), informer);
    this.#restarts.inc({ ...labels, reason: 'error' }, 0);
    // These may land after the first list has been taken.
    for (const write of this.#inFlight) if (kindId(write.kind) === kindId(subset.kind)) informer.track(write);
    if (this.#state === 'started') void informer.reflector.run(watch.stop.signal);
    return watch;
  }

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

export function singleObject(kind: Kind, { namespace, name }: ObjectName): Subset {
  return { kind, namespace, name, fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` };
}

function subsetId(subset: Subset): string {
  const { kind, namespace, name, labelSelector, fieldSelector, terminatingOnly, metadataOnly } = subset;
  return [
    kindId(kind),
    namespace,
    name,
    labelSelector,
    fieldSelector,
    terminatingOnly,
    metadataOnly || '',
  ].join('\n');
}

function audienceOf({ kind, namespace, name }: Subset): string {
  return name ? `${kindId(kind)}/${keyOf({ namespace, name })}` : kindId(kind);
}

/** The values in a field selector are left out, because they are usually names. */
function scopeOf({ namespace, labelSelector, fieldSelector }: Subset): string {
  const fields = fieldSelector?.replace(/!?==?(\\.|[^,])*/g, '');
  return [namespace ?? '*', labelSelector, fields].filter(Boolean).join(' ');
}
