import type { Kind } from '../../../model/kind.ts';
import { kinds } from '../../../model/kinds.ts';
import { controllerOf, type KubeObject } from '../../../model/objects.ts';
import { show } from '../../../util/options.ts';
import type { Workload, WorkloadOutcome } from '../contract.ts';
import type { Entry, Ledger } from '../run/ledger.ts';
import { perform, type Action } from './action.ts';
import type { ExternalActor } from './external-actor.ts';
import { isUpToDate, statefulSetActions } from './stateful-set.ts';
import { claimStatus, deploymentStatus, jobStatus, podStatus } from './statuses.ts';
import type { Deployment, Job, Pod, StatefulSet } from './statuses.ts';

const CLAIM_PROTECTION = 'kubernetes.io/pvc-protection';
const OUTCOMES: readonly unknown[] = ['ready', 'failed', 'pending'];

interface StandInHost {
  readonly actor: ExternalActor;
  readonly ledger: Ledger;
  outcome(workload: Workload): unknown;
  before(action: Action): Promise<void>;
}

/**
 * Plays the kubelet and the built-in controllers. They act only when asked, and take each object one stage further, so
 * that the controllers get to see a Pod that is pending or terminating, and every run sees the same stages. Their
 * requests go straight to the server, where no fault can strike them.
 */
export class StandIns {
  readonly #host: StandInHost;
  /** By uid. A status is written only when it would be a new one, so that a step can overrule it. */
  readonly #reported = new Map<string, string>();

  constructor(host: StandInHost) {
    this.#host = host;
  }

  /** Resolves to whether there was anything to do. */
  async advance(): Promise<boolean> {
    const { actor, ledger } = this.#host;
    await actor.refreshLedger();
    const entries = ledger.live().filter(({ object }) => ledger.owns(object) && !ledger.isOrphan(object));
    const actions = (await Promise.all(entries.map((entry) => this.#actionsFor(entry))))
      .flat()
      .filter((action) => this.#isNews(action));
    for (const action of actions) {
      await this.#host.before(action);
      await perform(actor, action);
    }
    return actions.length > 0;
  }

  async #actionsFor({ kind, object }: Entry): Promise<Action[]> {
    if (object.metadata.deletionTimestamp) return this.#toFinishDeleting(kind, object);
    const report = (status: object | undefined): Action[] =>
      status ? [{ type: 'report', kind, object, status }] : [];

    if (isA(kinds.Deployment, object)) return report(deploymentStatus(object, await this.#outcomeOf(object)));
    if (isA(kinds.Job, object)) return report(jobStatus(object, await this.#outcomeOf(object)));
    if (isA(kinds.PersistentVolumeClaim, object)) return report(claimStatus(object));
    if (isA(kinds.StatefulSet, object))
      return statefulSetActions(
        object,
        this.#beside(object, kinds.Pod),
        this.#beside(object, kinds.PersistentVolumeClaim),
      );
    if (!isA(kinds.Pod, object) || object.spec?.schedulingGates?.length) return [];
    if (!object.spec?.nodeName) return [{ type: 'schedule', kind, object }];

    const set = this.#beside(object, kinds.StatefulSet).find(
      (each) => each.metadata.uid === controllerOf(object)?.uid && isUpToDate(each, object),
    );
    const inherited = set ? await this.#outcomeOf(set) : 'ready';
    return report(podStatus(object, inherited === 'ready' ? await this.#outcomeOf(object) : inherited));
  }

  #toFinishDeleting(kind: Kind, object: KubeObject): Action[] {
    const { uid, name, finalizers = [], deletionGracePeriodSeconds } = object.metadata;
    if (deletionGracePeriodSeconds) return [{ type: 'remove', kind, object }];
    const without = (finalizer: string): Action[] => [
      {
        type: 'release',
        kind,
        object,
        metadata: { finalizers: finalizers.filter((each) => each !== finalizer) },
      },
    ];
    const dependents = this.#host.ledger
      .live()
      .filter((entry) => entry.object.metadata.ownerReferences?.some((owner) => owner.uid === uid));

    if (finalizers.includes('orphan')) {
      if (dependents.length === 0) return without('orphan');
      return dependents.map((entry) => {
        const ownerReferences = entry.object.metadata.ownerReferences?.filter((owner) => owner.uid !== uid);
        return { type: 'release', kind: entry.kind, object: entry.object, metadata: { ownerReferences } };
      });
    }
    if (finalizers.includes('foregroundDeletion')) {
      if (dependents.length === 0) return without('foregroundDeletion');
      return dependents
        .filter((entry) => !entry.object.metadata.deletionTimestamp)
        .map((entry) => ({ type: 'stop', kind: entry.kind, object: entry.object }));
    }
    const isMounted = (pod: Pod) =>
      pod.spec?.volumes?.some(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName === name);
    const isFree = finalizers.includes(CLAIM_PROTECTION) && !this.#beside(object, kinds.Pod).some(isMounted);
    return isFree ? without(CLAIM_PROTECTION) : [];
  }

  async #outcomeOf(object: Deployment | StatefulSet | Job | Pod): Promise<WorkloadOutcome> {
    const spec = object.spec && 'template' in object.spec ? object.spec.template.spec : (object as Pod).spec;
    const images = [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])].map(
      ({ image = '' }) => image,
    );
    const { kind, metadata } = object;
    const outcome = await this.#host.outcome({ kind, name: metadata.name, images, object } as Workload);
    if (OUTCOMES.includes(outcome)) return outcome as WorkloadOutcome;
    throw new TypeError(
      `explore: standIns.outcome must return 'ready', 'failed' or 'pending', not ${show(outcome)} (for ${kind} ${metadata.name}).`,
    );
  }

  #isNews(action: Action): boolean {
    if (action.type !== 'report') return true;
    const [{ uid }, status] = [action.object.metadata, JSON.stringify(action.status)];
    return this.#reported.get(uid) !== status && Boolean(this.#reported.set(uid, status));
  }

  /** The objects of a kind in the same namespace. */
  #beside<T>({ metadata: { namespace } }: KubeObject, kind: Kind<T, unknown>): KubeObject<T>[] {
    return this.#host.ledger
      .live()
      .flatMap(({ object }) =>
        object.metadata.namespace === namespace && isA(kind, object) ? [object] : [],
      );
  }
}

function isA<T>(kind: Kind<T, unknown>, object: KubeObject): object is KubeObject & KubeObject<T> {
  return object.kind === kind.kind && object.apiVersion === kind.apiVersion;
}
