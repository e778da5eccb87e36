import type { ReconcileInfo } from '../../../controller/deps.ts';
import { field } from '../../../util/json.ts';
import { getOrCreate } from '../../../util/maps.ts';
import type { ProxiedRequest } from '../../proxy/request.ts';
import type { Ledger } from './ledger.ts';
import { addresses, inWords, isCreate, isWrite } from './requests.ts';

/** A handler that polls makes the same read, or the same call, for a long time. Later ones would show nothing new. */
const MAX_REPEATS = 3;

/** One call of a controller's handlers for one object. */
export interface Reconcile extends ReconcileInfo {
  readonly ended: Promise<void>;
}

/** A moment at which a fault can strike. Its `id` is the same in every run of a scenario. */
export interface Point {
  readonly type: 'start' | 'read' | 'write' | 'call' | 'clock' | 'return' | 'stand-in' | 'rest' | 'step';
  readonly id: string;
  /** How many of the scenario's steps have begun. */
  readonly step: number;
  /** What is about to happen, such as `patch configmaps/settings`. */
  readonly what: string;
  readonly reconcile?: Reconcile | undefined;
  /** Holds the server's answer too, once there is one. */
  readonly request?: ProxiedRequest;
  /** For a request: how often it has been made, this time included. */
  readonly nth?: number;
  /** For a write: the server accepted it, and had nothing to change. */
  changedNothing?: boolean;
  /** For a stand-in: what it is about to write. */
  readonly resource?: string;
  /** For a reading of the clock: how far off the deadline is that the reconcile went on to ask for. */
  deadlineMs?: number;
}

/** Names the points of one run. Ids count per object and step, so that the order among objects does not matter. */
export class Points {
  readonly all = new Map<string, Point>();
  readonly #namespace: string;
  readonly #ledger: Ledger;
  readonly #counts = new Map<Reconcile | undefined, Map<string, number>>();

  constructor(namespace: string, ledger: Ledger) {
    this.#namespace = namespace;
    this.#ledger = ledger;
  }

  /** After `arrange`, before the controllers are built. */
  start(): Point {
    return this.#add({ type: 'start', id: 'start', what: 'start' });
  }

  /** Just before the step that has begun makes its changes. */
  step(): Point {
    const what = `step ${this.#ledger.step}`;
    return this.#add({ type: 'step', id: what, what });
  }

  rest(): Point {
    const what = `rest${this.#afterStep()}`;
    return this.#add({ type: 'rest', id: what, what });
  }

  /** One point serves all like actions in a step, since a StatefulSet's Pods all go through the same stages. */
  standIn(action: string, resource: string): Point {
    const what = `${action} ${resource}`;
    return this.#add({ type: 'stand-in', id: `stand-in${this.#afterStep()}: ${what}`, what, resource });
  }

  request(request: ProxiedRequest, reconcile: Reconcile | undefined): Point | undefined {
    const type = isWrite(request) ? 'write' : 'read';
    // Events are sent in the background, and are best effort. Other reads outside a reconcile fill caches.
    if (!request.resource || request.resource === 'events' || (type === 'read' && !reconcile))
      return undefined;
    const what = inWords(request, this.#stable(this.#prefixOf(request) ?? request.name));
    const id = `${this.whose(reconcile)}: ${what}`;
    // How often a handler runs with nothing to do varies, so its reads count within the reconcile.
    const nth = this.#count(type === 'read' ? reconcile : undefined, id);
    const point = { type, id: numbered(id, nth), what, reconcile, request, nth } as const;
    return type === 'read' && nth > MAX_REPEATS ? { ...point, step: this.#ledger.step } : this.#add(point);
  }

  /** A call through `withFaults`. Nothing says whether it reads or writes, so it counts as a write does. */
  call(name: string, reconcile: Reconcile | undefined): Point | undefined {
    const what = `${name}()`;
    const id = `${this.whose(reconcile)}: ${what}`;
    const nth = this.#count(undefined, id);
    return nth > MAX_REPEATS
      ? undefined
      : this.#add({ type: 'call', id: numbered(id, nth), what, reconcile });
  }

  /** The end of the first reconcile of an object, in each step. */
  returned(reconcile: Reconcile): Point | undefined {
    const id = `${this.whose(reconcile)}: return`;
    return this.#count(undefined, id) === 1
      ? this.#add({ type: 'return', id, what: 'return', reconcile })
      : undefined;
  }

  /** Returns a function that makes a point for each time that the reconcile reads the clock. The first is `ctx.now`. */
  readings(reconcile: Reconcile): () => Point {
    const call = `${this.whose(reconcile)}: call ${this.#count(undefined, this.whose(reconcile))}`;
    let readings = 0;
    return () => {
      const what = readings++ === 0 ? 'ctx.now' : `reading ${readings - 1} of Date`;
      return this.#add({ type: 'clock', id: `${call}, ${what}`, what, reconcile });
    };
  }

  /** The controller, the object and the step. */
  whose(reconcile: Reconcile | undefined): string {
    if (!reconcile) return `background${this.#afterStep()}`;
    const { generateName, name } = reconcile.object.metadata;
    return `${reconcile.controller} on ${this.#stable(generateName ?? name)}${this.#afterStep()}`;
  }

  #afterStep(): string {
    return this.#ledger.step ? ` after step ${this.#ledger.step}` : '';
  }

  #prefixOf(request: ProxiedRequest): string | undefined {
    if (isCreate(request))
      return field(field(request.body, 'metadata'), 'generateName') as string | undefined;
    const known = [...this.#ledger.entries.values()].find(({ kind, object }) =>
      addresses(request, kind, object),
    );
    return known?.object.metadata.generateName;
  }

  #stable(name: string): string {
    return withoutRandomParts(name, this.#namespace);
  }

  #count(within: Reconcile | undefined, id: string): number {
    const counts = getOrCreate(this.#counts, within, () => new Map<string, number>());
    return counts.set(id, (counts.get(id) ?? 0) + 1).get(id)!;
  }

  #add(fields: Omit<Point, 'step'>): Point {
    const point = { ...fields, step: this.#ledger.step };
    if (!this.all.has(point.id)) this.all.set(point.id, point);
    return point;
  }
}

/** Blanks out what differs from run to run in a name: the namespace, and uids, hashes and timestamps. */
export function withoutRandomParts(name: string, namespace: string): string {
  return name.replaceAll(namespace, '*').replace(/[\da-f]{8,}(-[\da-f]{4,})*/g, '*');
}

function numbered(id: string, nth: number): string {
  return nth > 1 ? `${id} #${nth}` : id;
}
