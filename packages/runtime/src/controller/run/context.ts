import { checkName } from '../../api/request.ts';
import { outsideTrace } from '../../api/tracing.ts';
import type { Informer, Query } from '../../cache/informer.ts';
import { aSelector, assertName } from '../../client/client.ts';
import type { Handle } from '../../client/contract.ts';
import type { Permit } from '../../client/permit.ts';
import { assertKind, kindId, type Kind } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import type { KubeObject, ObjectName } from '../../model/objects.ts';
import { parseSelector } from '../../model/selector.ts';
import * as is from '../../util/options.ts';
import type { CacheQuery, ChildOptions, Context } from '../contract.ts';
import type { ControllerDeps } from '../deps.ts';
import type { LeaderTerm } from '../leadership.ts';
import type { ControllerPlan } from '../plan.ts';
import type { CachedReads, Reader } from '../reads.ts';
import { Children } from './children.ts';
import type { Reconcile } from './reconcile.ts';

/** The parts of a controller that all its contexts share. */
export interface ContextDeps {
  readonly plan: ControllerPlan;
  readonly deps: ControllerDeps;
  readonly reads: CachedReads;
  /** The informers of the kinds in `owns`. */
  readonly owned: readonly Informer[];
}

export function toQuery(kind: Kind, options: CacheQuery<unknown>): Query {
  is.checkOptions('list', options, { namespace: is.text, labelSelector: aSelector, where: is.object });
  const { namespace, labelSelector, where } = options;
  if (where?.kind && kindId(where.kind) !== kindId(kind)) {
    throw new TypeError(`list: that index was defined for ${where.kind.kind}, not for ${kind.kind}.`);
  }
  return {
    namespace: kind.namespaced && namespace !== '*' ? namespace : undefined,
    selector: parseSelector(labelSelector),
    where,
  };
}

/** A handler's `ctx`. Its methods are bound, so that a handler can destructure it. The contract is on `Context`. */
export class ReconcileContext implements Context {
  readonly now: number;
  readonly attempt: number;
  readonly #reconcile: Reconcile;
  readonly #reader: Reader;
  readonly #shared: ContextDeps;
  readonly #leaderTerm: LeaderTerm | undefined;
  #children: Children | undefined;
  #pod: Context['pod'] | undefined;

  constructor(reconcile: Reconcile, reader: Reader, shared: ContextDeps) {
    ({ now: this.now, attempt: this.attempt } = reconcile.item);
    this.#reconcile = reconcile;
    this.#reader = reader;
    this.#shared = shared;
    this.#leaderTerm = shared.deps.leadership?.term;
  }

  get signal() {
    return this.#reconcile.permit.revokedSignal;
  }

  get log() {
    return this.#reconcile.log;
  }

  get client() {
    return this.#reconcile.client;
  }

  get pod() {
    return (this.#pod ??= this.#reconcile.handle(kinds.Pod, this.#shared.deps.pod(), false));
  }

  readonly get: Context['get'] = async (kind, name) => {
    const { object } = await this.#find(kind, name);
    return object && this.#handle(kind, object);
  };

  readonly list: Context['list'] = async (kind, options = {}) => {
    assertKind(kind);
    const { plan, reads } = this.#shared;
    const query = toQuery(kind, options);
    const signal = this.#permitForReading().abortedSignal;
    const { phase, object: own } = this.#reconcile;
    const home = phase === 'reconcile' ? own.metadata.namespace : undefined;
    const lists = plan
      .scopesOf(kind, { namespace: options.namespace })
      .map(({ namespace, namespaceSelector }) =>
        namespaceSelector
          ? reads.listSelected(this.#reader, { kind, namespaceSelector, home }, query, signal)
          : reads.list(this.#reader, kind, { ...query, namespace }, signal),
      );
    return (await Promise.all(lists)).flat().map((object) => this.#handle(kind, object));
  };

  readonly isServed: Context['isServed'] = (kind) => {
    assertKind(kind);
    this.#permitForReading();
    const { selected, owned, watched } = this.#shared.plan;
    const specs = [...selected, ...owned, ...watched.flatMap((each) => each.specs)].filter(
      (spec) => kindId(spec.kind) === kindId(kind),
    );
    if (specs.length === 0)
      throw new TypeError(
        `isServed: add { kind, optional: true } for ${kind.kind} to 'owns' or 'watches', so that it is followed.`,
      );
    return this.#shared.reads.isServed(this.#reader, specs);
  };

  readonly isLeader = () =>
    this.#shared.reads.leadership?.isLeader(this.#reader.key, this.#permitForReading(), this.#leaderTerm) ??
    true;

  readonly applyChild: Context['applyChild'] = (kind, manifest, options) =>
    this.#getChildren().apply(kind, manifest, options as ChildOptions) as Promise<Handle<never>>;

  readonly pruneChildren = () => this.#getChildren().prune();

  readonly event: Context['event'] = (type, reason, message) => {
    const { controller, object, permit } = this.#reconcile;
    if (permit.state !== 'granted') return;
    const report = { controller: controller.name, type, reason, message };
    // This may start the loop that sends the Events of every reconcile.
    outsideTrace(() => this.#shared.deps.events.record(object, report, this.now));
  };

  /** A change to what was read reconciles the reader again, unless the reader's object is gone. */
  #handle<T>(kind: Kind<T, unknown>, object: KubeObject): Handle<T> {
    return this.#reconcile.handle(kind, object, this.#reconcile.phase === 'reconcile');
  }

  #getChildren(): Children {
    const find = (kind: Kind, name: ObjectName) => this.#find(kind, name);
    return (this.#children ??= new Children(this.#reconcile, {
      find,
      list: (kind, query) =>
        this.#shared.reads.list(this.#reader, kind, query, this.#permitForReading().abortedSignal),
      reader: this.#reader,
      owned: this.#shared.owned,
    }));
  }

  #find(kind: Kind, target: ObjectName) {
    assertKind(kind);
    assertName(target);
    const namespace = kind.namespaced
      ? (target.namespace ?? this.#reconcile.object.metadata.namespace)
      : undefined;
    const name = { namespace, name: target.name };
    // Refuses what cannot be a name, before a watch is started for it.
    checkName(kind, name);
    return this.#shared.reads.get(this.#reader, kind, name, this.#permitForReading());
  }

  /** A read after the end would add a dependency, and perhaps a watch, that nothing ever takes away. */
  #permitForReading(): Permit {
    const { ended, permit } = this.#reconcile;
    if (ended)
      throw new TypeError('This reconcile has ended, so its ctx cannot read the cache. Is an await missing?');
    return permit;
  }
}
