// The watches behind `ctx.get` and `ctx.list`, for reads that no declared watch covers.
//
// Each such read has an informer of its own, which holds just what was read. A watch for each would take a connection
// each, and a thousand of those use up the process's file descriptors, so that it cannot even renew its Lease. So an
// informer gets the first of these that is possible:
//
//   1. A place on a shared watch that covers it. That carries metadata alone, and keeps nothing.
//   2. A watch of its own, while its kind has only a few.
//   3. A new shared watch, of its namespace or of the cluster, if RBAC allows one.
//   4. A watch of its own, up to `MAX_WATCHES` for the manager.
//   5. Polling, with a warning that says what to grant.
import { isAllowed } from '../../api/access.ts';
import { groupOf, kindId, type Kind } from '../../model/kind.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Informer } from '../informer.ts';
import { Reflector, type ReflectorOptions } from '../reflector.ts';
import { OnDemandFeed, type UpdateSource } from './feed.ts';
import { Follower } from './follower.ts';
import { Relister } from './relister.ts';
import { SharedWatch } from './shared-watch.ts';

export const FEW_WATCHES = 16;
export const MAX_WATCHES = 64;
/** With more namespaces than this, one watch of the cluster is preferred to one for each. */
const FEW_NAMESPACES = 4;
const POLL = { minIntervalMs: 10_000, perSecond: 20 };
/** How long the server's word on our rights is believed. */
const ACCESS_TTL_MS = 60_000;
/** A review that hangs must not hold up the reads that wait for it. */
const ACCESS_TIMEOUT_MS = 5000;

/** The on-demand watches of one kind. */
interface KindWatches {
  readonly kind: Kind;
  readonly options: ReflectorOptions;
  readonly relister: Relister;
  /** By namespace; `undefined` stands for the cluster. */
  readonly shared: Map<string | undefined, SharedWatch>;
  readonly access: Map<string | undefined, Promise<boolean>>;
  accessExpiresAt: number;
  ownWatches: number;
  warned: boolean;
}

export class OnDemandWatches {
  readonly #groups = new Map<string, KindWatches>();
  readonly #makeOptions: (kind: Kind) => ReflectorOptions;
  #connections = 0;
  #polled = 0;

  constructor(makeOptions: (kind: Kind) => ReflectorOptions) {
    this.#makeOptions = makeOptions;
  }

  optionsFor(kind: Kind): ReflectorOptions {
    return this.#groupOf(kind).options;
  }

  open(informer: Informer): OnDemandFeed {
    const group = this.#groupOf(informer.spec.kind);
    return new OnDemandFeed(informer, group.relister, (relist) => this.#choose(group, informer, relist));
  }

  async #choose(group: KindWatches, informer: Informer, relist: () => void): Promise<UpdateSource> {
    const { namespace, name } = informer.spec;
    const covering = () => group.shared.get(undefined) ?? group.shared.get(namespace);
    const hasRoom = () => this.#connections < MAX_WATCHES;
    const fewOfItsKind = () => group.ownWatches < FEW_WATCHES && hasRoom();

    // A read of a whole namespace would be the only one to use a shared watch of that namespace.
    const servesOthers = namespace !== undefined && (name || informer.spec.labelSelector);
    const narrowFirst = group.shared.size < FEW_NAMESPACES;
    const choices = !servesOthers
      ? [undefined]
      : narrowFirst
        ? [namespace, undefined]
        : [undefined, namespace];
    for (const where of choices) {
      // The first few shared watches of a kind may exceed the limit, since they are what ends the polling.
      const fits = () => !covering() && !fewOfItsKind() && (hasRoom() || where === undefined || narrowFirst);
      if (fits() && (await this.#mayWatch(group, where)) && fits()) this.#share(group, where);
    }
    const shared = covering();
    informer.isPolled = !shared && !hasRoom();
    if (!shared) return hasRoom() ? this.#ownWatch(group, informer) : this.#poll(group, relist);
    const inTurn = (request: () => Promise<void>) => group.relister.run(request);
    return new Follower(informer, shared, { connection: group.options.connection, inTurn, relist });
  }

  #share(group: KindWatches, namespace: string | undefined): void {
    this.#connections++;
    const onUnused = () => {
      this.#connections--;
      group.shared.delete(namespace);
    };
    group.shared.set(namespace, new SharedWatch({ kind: group.kind, namespace }, group.options, onUnused));
  }

  #ownWatch(group: KindWatches, informer: Informer): UpdateSource {
    const reflector = new Reflector(informer.spec, informer, group.options);
    this.#connections++;
    group.ownWatches++;
    return {
      health: reflector.health,
      start: (listedAt) => reflector.start(listedAt),
      stop: () => {
        reflector.stop();
        this.#connections--;
        group.ownWatches--;
      },
    };
  }

  #poll(group: KindWatches, relist: () => void): UpdateSource {
    let timer: NodeJS.Timeout | undefined;
    this.#polled++;
    return {
      health: { healthy: true, lastError: undefined },
      start: () => {
        const intervalMs = Math.max(POLL.minIntervalMs, (this.#polled / POLL.perSecond) * 1000);
        timer = setTimeout(relist, intervalMs * (0.5 + Math.random()));
        if (!group.warned) group.options.log.warn(pollingAdvice(group.kind));
        group.warned = true;
      },
      stop: () => {
        clearTimeout(timer);
        this.#polled--;
      },
    };
  }

  #mayWatch(group: KindWatches, namespace: string | undefined): Promise<boolean> {
    const { kind, options, access } = group;
    if (performance.now() > group.accessExpiresAt) {
      access.clear();
      group.accessExpiresAt = performance.now() + ACCESS_TTL_MS;
    }
    const may = (verb: 'list' | 'watch') =>
      isAllowed(options.connection, { verb, kind, namespace }, AbortSignal.timeout(ACCESS_TIMEOUT_MS));
    const ask = async () => (await may('watch')) && may('list');
    return getOrCreate(access, namespace, () =>
      ask().catch(() => {
        // A review that failed says nothing about our rights, so it is not remembered, and the next read asks again.
        access.delete(namespace);
        return false;
      }),
    );
  }

  #groupOf(kind: Kind): KindWatches {
    return getOrCreate(this.#groups, kindId(kind), () => {
      const options = this.#makeOptions(kind);
      const relister = new Relister(options);
      return {
        kind,
        options,
        relister,
        shared: new Map(),
        access: new Map(),
        accessExpiresAt: 0,
        ownWatches: 0,
        warned: false,
      };
    });
  }
}

function pollingAdvice(kind: Kind): string {
  const rule = `{ apiGroups: ["${groupOf(kind)}"], resources: ["${kind.plural}"], verbs: ["list","watch"] }`;
  return (
    `Cached reads have ${MAX_WATCHES} watches open, which is the limit, so further reads of ${kind.kind} are polled, ` +
    `and changes to them are noticed late. To let them share one watch, grant ${rule} in a ClusterRole, or in a Role ` +
    'if the objects are in few namespaces.'
  );
}
