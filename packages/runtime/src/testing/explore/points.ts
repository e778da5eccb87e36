import { field } from '../../util/json.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { ProxiedRequest } from '../proxy/request.ts';
import type { Ledger } from './ledger.ts';
import type { Job } from './process.ts';
import { addresses, inWords, isCreate, isWrite } from './requests.ts';

/** A handler that polls makes the same read for a long time. */
const MAX_SAME_READS = 3;

/** A moment at which a fault can strike. Its `id` is the same in every run of a scenario. */
export interface Point {
  readonly type: 'read' | 'write' | 'clock' | 'return' | 'step';
  readonly id: string;
  /** How many of the scenario's steps have begun. */
  readonly step: number;
  /** What is about to happen, such as `patch configmaps/settings`. */
  readonly what: string;
  readonly job?: Job | undefined;
  /** Holds the server's answer too, once there is one. */
  readonly request?: ProxiedRequest;
  /** For a reading of the clock: how far off the deadline is that the job went on to ask for. */
  deadlineMs?: number;
  /** For a step: the resources that it went on to write, in order. */
  resources?: readonly string[];
}

/** Names the points of one run. Ids count per object and step, so that the order among objects does not matter. */
export class Points {
  readonly all = new Map<string, Point>();
  #step = 0;
  readonly #namespace: string;
  readonly #ledger: Ledger;
  readonly #counts = new Map<Job | undefined, Map<string, number>>();

  constructor(namespace: string, ledger: Ledger) {
    this.#namespace = namespace;
    this.#ledger = ledger;
  }

  step(number: number): Point {
    this.#step = number;
    return this.#add({ type: 'step', id: `step ${number}`, what: `step ${number}` });
  }

  request(request: ProxiedRequest, job: Job | undefined): Point | undefined {
    const type = isWrite(request) ? 'write' : 'read';
    // Events are sent in the background, and are best effort. Other reads outside a job fill caches.
    if (!request.resource || request.resource === 'events' || (type === 'read' && !job)) return undefined;
    const what = inWords(request, this.#stable(this.#prefixOf(request) ?? request.name));
    const id = `${this.whose(job)}: ${what}`;
    // How often a handler runs with nothing to do varies, so its reads count within the job.
    const nth = this.#count(type === 'read' ? job : undefined, id);
    if (type === 'read' && nth > MAX_SAME_READS) return undefined;
    return this.#add({ type, id: nth > 1 ? `${id} #${nth}` : id, what, job, request });
  }

  /** The end of the first call for an object, in each step. */
  returned(job: Job): Point | undefined {
    const id = `${this.whose(job)}: return`;
    return this.#count(undefined, id) === 1
      ? this.#add({ type: 'return', id, what: 'return', job })
      : undefined;
  }

  /** Returns what names the job's readings of the clock, of which `ctx.now` is the first. */
  readings(job: Job): () => Point {
    const call = `${this.whose(job)}: call ${this.#count(undefined, this.whose(job))}`;
    let readings = 0;
    return () => {
      const what = readings++ === 0 ? 'ctx.now' : `reading ${readings - 1} of Date`;
      return this.#add({ type: 'clock', id: `${call}, ${what}`, what, job });
    };
  }

  /** The controller, the object and the step. */
  whose(job: Job | undefined): string {
    const step = this.#step ? ` after step ${this.#step}` : '';
    if (!job) return `background${step}`;
    const { generateName, name } = job.object.metadata;
    return `${job.controller} on ${this.#stable(generateName ?? name)}${step}`;
  }

  #prefixOf(request: ProxiedRequest): string | undefined {
    if (isCreate(request))
      return field(field(request.body, 'metadata'), 'generateName') as string | undefined;
    const known = [...this.#ledger.entries.values()].find(({ kind, object }) =>
      addresses(request, kind, object),
    );
    return known?.object.metadata.generateName;
  }

  /** Blanks out what differs from run to run: the namespace, and uids, hashes and timestamps. */
  #stable(name: string): string {
    return name.replaceAll(this.#namespace, '*').replace(/[\da-f]{8,}(-[\da-f]{4,})*/g, '*');
  }

  #count(within: Job | undefined, id: string): number {
    const counts = getOrCreate(this.#counts, within, () => new Map<string, number>());
    return counts.set(id, (counts.get(id) ?? 0) + 1).get(id)!;
  }

  #add(fields: Omit<Point, 'step'>): Point {
    const point = { ...fields, step: this.#step };
    if (!this.all.has(point.id)) this.all.set(point.id, point);
    return point;
  }
}
