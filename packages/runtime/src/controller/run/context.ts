import { checkName } from '../../api/request.ts';
import type { Informer, Query } from '../../cache/informer.ts';
import { assertKind, kindId, type Kind } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import type { ObjectName } from '../../model/objects.ts';
import * as is from '../../util/options.ts';
import { parseSelector } from '../../model/selector.ts';
import { aSelector, assertName } from '../../client/client.ts';
import type { Handle } from '../../client/contract.ts';
import { Children } from './children.ts';
import type { CacheQuery, Context, Controller } from '../contract.ts';
import type { Environment } from '../environment.ts';
import type { Reads } from './reads.ts';
import type { Run } from './run.ts';
import { namespacesOf } from '../subsets.ts';

/** The parts of a controller that its contexts share. */
export interface Surroundings {
  readonly definition: Controller;
  readonly environment: Environment;
  readonly reads: Reads;
  readonly owned: readonly Informer[];
}

export function toQuery(kind: Kind, options: CacheQuery<unknown>): Query {
  is.checkOptions('list', options, { namespace: is.text, labelSelector: aSelector, where: is.object });
  const { namespace, labelSelector, where } = options;
  if (where?.kind && kindId(where.kind) !== kindId(kind)) {
    throw new TypeError(`list: that index was defined for ${where.kind.kind}, not for ${kind.kind}.`);
  }
  return {
    namespace: kind.namespaced ? namespace : undefined,
    selector: parseSelector(labelSelector),
    where,
  };
}

/** Its methods are bound, so that a handler can destructure it. The contract is on `Context`. */
export class RunContext implements Context {
  readonly now: number;
  readonly attempt: number;
  readonly #run: Run;
  readonly #around: Surroundings;
  #children: Children | undefined;
  #pod: Context['pod'] | undefined;

  constructor(run: Run, around: Surroundings) {
    ({ now: this.now, attempt: this.attempt } = run.author.turn);
    this.#run = run;
    this.#around = around;
  }

  get signal() {
    return this.#run.signal;
  }

  get log() {
    return this.#run.log;
  }

  get client() {
    return this.#run.client;
  }

  get pod() {
    return (this.#pod ??= this.#run.handle(kinds.Pod, this.#around.environment.pod(), false));
  }

  readonly get: Context['get'] = async (kind, name) => {
    const { object } = await this.#find(kind, name);
    return object && this.#handle(kind, object);
  };

  readonly list: Context['list'] = async (kind, options = {}) => {
    assertKind(kind);
    const { definition, environment, reads } = this.#around;
    const query = toQuery(kind, options);
    const lists = namespacesOf(
      kind,
      query.namespace,
      definition.namespace,
      environment.placement.namespace,
    ).map((namespace) => reads.list(this.#run, kind, { ...query, namespace }));
    return (await Promise.all(lists)).flat().map((object) => this.#handle(kind, object));
  };

  readonly applyChild: Context['applyChild'] = (kind, manifest) =>
    this.#family().apply(kind, manifest) as Promise<Handle<never>>;

  readonly pruneChildren = () => this.#family().prune();

  readonly event: Context['event'] = (type, reason, message) => {
    const { controller, object, revoked } = this.#run;
    if (!revoked)
      this.#around.environment.events.record(object, { controller, type, reason, message }, this.now);
  };

  #handle<T>(kind: Kind<T, unknown>, object: Run['object']): Handle<T> {
    return this.#run.handle(kind, object, !this.#run.farewell);
  }

  #family(): Children {
    const finder = {
      find: (kind: Kind, name: ObjectName) => this.#find(kind, name),
      owned: this.#around.owned,
      finalizes: Boolean(this.#around.definition.finalizer),
    };
    return (this.#children ??= new Children(this.#run, finder));
  }

  #find(kind: Kind, target: ObjectName) {
    assertKind(kind);
    assertName(target);
    const namespace = kind.namespaced ? (target.namespace ?? this.#run.object.metadata.namespace) : undefined;
    const name = { namespace, name: target.name };
    // Refuses what cannot be a name, before a watch is started for it.
    checkName(kind, name);
    return this.#around.reads.get(this.#run, kind, name);
  }
}
