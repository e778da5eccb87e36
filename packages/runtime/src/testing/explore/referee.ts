import type { Kind } from '../../model/kind.ts';
import { controllerOf, isNewer, type KubeObject } from '../../model/objects.ts';
import type { ProxiedRequest } from '../proxy/request.ts';
import type { Ledger } from './ledger.ts';
import { RIVAL_ANNOTATION } from './outsider.ts';
import type { Job } from './process.ts';
import { addresses, called, inWords, isCreate, kindOf, storedBy, succeeded } from './requests.ts';

/** How many calls for one object may change something, with no step or deadline between them. */
const MAX_CHANGING_JOBS = 50;

/** An object that a fault took away. */
export interface Loss {
  readonly kind: Kind;
  readonly object: KubeObject;
  readonly replaced: boolean;
  /** The job that was running, from which the watch keeps the news. */
  readonly unaware: Job | undefined;
}

/** Judges the controllers' writes as they land, and enters them in the ledger. */
export class Referee {
  loss: Loss | undefined;
  /** How many writes have changed something. */
  changes = 0;
  readonly #ledger: Ledger;
  readonly #changers = new Map<string, Set<Job>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** After a step or a deadline, new writes are to be expected. */
  expectWrites(): void {
    this.#changers.clear();
  }

  /** Returns what is wrong with the write, if anything. `loss` is what had been lost when it was sent. */
  judge(request: ProxiedRequest, job: Job | undefined, loss: Loss | undefined): string | undefined {
    this.#ledger.touch(request.resource);
    if (!succeeded(request)) return undefined;
    const stored = storedBy(request);
    const before = stored && this.#ledger.entries.get(stored.metadata.uid)?.object;
    const changed = stored
      ? this.#ledger.record(kindOf(request), stored, request.status === 201)
      : request.verb === 'delete';
    if (request.resource === 'events') return undefined;
    if (changed) this.changes++;

    const problem =
      (job && loss && wrongIncarnation(request, job, loss)) ||
      (before && stored && lostUpdate(before, stored)) ||
      (job && changed && this.#endless(job));
    return problem ? `"${inWords(request)}" ${problem}` : undefined;
  }

  #endless(job: Job): string | undefined {
    const key = `${job.controller} ${job.object.metadata.namespace} ${job.object.metadata.name}`;
    const jobs = (this.#changers.get(key) ?? new Set()).add(job);
    this.#changers.set(key, jobs);
    if (jobs.size < MAX_CHANGING_JOBS) return undefined;
    return (
      `is one of a series that never ends: ${job.controller} changed something in ${jobs.size} calls for ` +
      `${called(job.object)}. Look for a value that differs each time, or two writers that undo each other.`
    );
  }
}

function wrongIncarnation(request: ProxiedRequest, job: Job, loss: Loss): string | undefined {
  const { kind, object, replaced, unaware } = loss;
  if (!addresses(request, kind, object) || isCreate(request)) return undefined;
  const reconciled = job.object.metadata.uid === object.metadata.uid;
  if (!replaced) {
    const recreated = reconciled && !job.farewell && request.status === 201 && request.verb !== 'create';
    return recreated ? `brought the deleted ${called(object)} back. Write through its handle.` : undefined;
  }
  // An apply states the whole of a child, whichever incarnation holds the name.
  const repair = request.verb === 'apply' && controllerOf(object)?.uid === job.object.metadata.uid;
  if (!reconciled && (job !== unaware || repair)) return undefined;
  return `landed on the successor of the ${called(object)} that it was meant for. Write through a handle of the original.`;
}

function lostUpdate({ metadata: before }: KubeObject, { metadata: after }: KubeObject): string | undefined {
  const erased = before.annotations?.[RIVAL_ANNOTATION] && !after.annotations?.[RIVAL_ANNOTATION];
  if (!erased || !isNewer(after.resourceVersion, before.resourceVersion)) return undefined;
  return "erased the rival's annotation. Use update, which starts again after another writer's change.";
}
