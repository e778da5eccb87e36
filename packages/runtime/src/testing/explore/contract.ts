import type { Logger } from 'pino';
import type { Client } from '../../client/contract.ts';
import type { Controller } from '../../controller/contract.ts';
import type { WebhookServer } from '../../manager/webhooks.ts';
import type { Kind, ObjectOf } from '../../model/kind.ts';
import type { kinds } from '../../model/kinds.ts';
import type { Manifest, Reference } from '../../model/objects.ts';

export type FaultName =
  | 'replace'
  | 'delete'
  | 'replace-target'
  | 'delete-target'
  | 'rival'
  | 'overtake'
  | 'lost-reply'
  | 'server-error'
  | 'crash'
  | 'crash-before'
  | 'crash-and-delete'
  | 'failover'
  | 'watch-lag'
  | 'long-lag'
  | 'relist'
  | 'merged-steps'
  | 'missed-step'
  | 'early-step'
  | 'delete-child'
  | 'edit-child'
  | 'delete-with-children'
  | 'call-fails-before'
  | 'call-fails-after'
  | 'crash-after-call'
  | 'clock-jump'
  | 'slow-crd'
  | 'created-as-edited'
  | 'undo';

/** What a scenario's functions get in each run. */
export interface World {
  /** Goes straight to the server. What it creates is removed after the run. */
  readonly client: Client;
  /** New for each run. */
  readonly namespace: string;
  /** The fault of this run. The first run has none. */
  readonly fault: FaultName | 'none';
  /** The Pod that the controllers run in. Needs `sidecar`. */
  readonly pod: Reference;
}

/** What `controllers` gets, each time that the process starts. */
export interface ProcessContext extends Pick<World, 'namespace' | 'pod'> {
  /** Leads through the fault proxy. Give it to any other Kubernetes client that the handlers use. */
  readonly kubeconfig: string;
  /**
   * Wraps a fake of an outside service, so that faults can strike at each call that returns a promise. Give the result
   * to the controllers, and keep the fake itself for the scenario's functions.
   */
  withFaults<Fake extends object>(this: void, fake: Fake): Fake;
}

type WorkloadOf<Name extends keyof typeof kinds> = {
  readonly kind: Name;
  readonly name: string;
  /** Those of its containers and init containers. */
  readonly images: readonly string[];
  readonly object: ObjectOf<(typeof kinds)[Name]>;
};

/** Something that would run containers, if the test server had a node. */
export type Workload =
  WorkloadOf<'Deployment'> | WorkloadOf<'StatefulSet'> | WorkloadOf<'Job'> | WorkloadOf<'Pod'>;

/** For a Job, `'ready'` means that it completes, and `'pending'` that it goes on running. */
export type WorkloadOutcome = 'ready' | 'failed' | 'pending';

export interface StandInOptions {
  /** Asked whenever the controllers are idle, so the answer may change. Default: everything becomes ready. */
  readonly outcome?: (workload: Workload, world: World) => WorkloadOutcome | Promise<WorkloadOutcome>;
}

export interface CompareOptions {
  /**
   * What may differ between runs: a JSON pointer into any object (`'/status/lastSeen'`), into those of one kind
   * (`'Secret/data/token'`) or into `externalState` (`'externalState/calls'`), or a whole kind (`'Job'`). `*` stands
   * for any one key. `edit-child` leaves these alone too, and `delete-child` a whole kind.
   */
  readonly ignore?: readonly string[];
}

export interface ExploreOptions {
  /** From `startControlPlane`, or `{ kubeconfig: inject('kubeconfig') }`. */
  readonly controlPlane: { readonly kubeconfig: string };
  /** Called after `arrange`, and again after a crash, so what it keeps in memory is lost then. */
  readonly controllers: (process: ProcessContext) => readonly Controller[] | Promise<readonly Controller[]>;
  /** Creates the objects, before the controllers start. Reset fakes of outside services here. */
  readonly arrange: (world: World) => unknown;
  /** Later changes, such as an edit or a deletion. Each is made once the controllers are at rest, unless a fault hurries it. */
  readonly steps?: readonly ((world: World) => unknown)[];
  /** Whether the goal is reached, after the last step. Throwing means no, and the error goes into the finding. */
  readonly settled: (world: World) => unknown;
  /**
   * Must hold whenever the controllers are at rest, whatever was deleted. One fails by throwing, or by returning
   * `false` or any other falsy value but `undefined`.
   */
  readonly invariants?: Readonly<Record<string, (world: World) => unknown>>;
  /** The state of the fakes, as JSON, Maps or Sets. It is compared with the undisturbed run's, as the cluster's state is. */
  readonly externalState?: (world: World) => unknown;
  /** `false` stops each run from being compared with the undisturbed one. */
  readonly compare?: boolean | CompareOptions;

  /** Also checks that an edited object ends as one created that way would, and that undoing each edit recovers. */
  readonly checkEdits?: boolean;
  /** Also reports a request that the RBAC from `belay manifests` would forbid, for want of a `permissions` entry. */
  readonly checkPermissions?: boolean;
  /** Plays the kubelet and the built-in controllers, so that workloads become ready and claims bind and go. */
  readonly standIns?: boolean | StandInOptions;
  /** Runs the controllers in sidecar mode, in a Pod that is created before `arrange`, from this manifest if one is given. */
  readonly sidecar?: boolean | Manifest<typeof kinds.Pod extends Kind<unknown, infer Input> ? Input : never>;
  /**
   * Files or folders of CRDs, and resources that only handlers name. Resources in a controller's definition, or given
   * to `client`, need no mention.
   */
  readonly crds?: readonly (string | (Kind & { readonly crd: object }))[] | undefined;
  /** From `webhookServer`. Served on loopback for the whole exploration. A mutator that changes its own result is a finding. */
  readonly webhooks?: WebhookServer | undefined;

  /** Default: all, apart from the two that `checkEdits` adds. */
  readonly faults?: readonly FaultName[];
  /** No run starts beyond either limit. */
  readonly budget?: { readonly runs?: number; readonly timeMs?: number };
  /** The real time that one run may take. Default 60 seconds. */
  readonly runTimeoutMs?: number;
  /** How many runs go side by side. Default: 4, or 1 if the exploration is small or its runs seem to share state. */
  readonly concurrency?: number;
  /** A finding's `replay`. Only that fault is tried. */
  readonly replay?: string | undefined;
  /** Called after each run. Default: a line on standard error every ten seconds. */
  readonly onProgress?: (progress: ExploreProgress) => void;
  /** For the controllers. Default: silence, since faults make them complain. */
  readonly logger?: Logger;
}

export interface ExploreProgress {
  readonly runs: number;
  readonly planned: number;
  readonly findings: number;
  readonly elapsedMs: number;
}

/** One thing that goes wrong, as the first run to show it saw it. */
export interface Finding {
  /** `'none'` if the scenario goes wrong by itself. */
  readonly fault: FaultName | 'none';
  /** Where the fault struck, such as `'patch configmaps/settings'`. */
  readonly request: string;
  /** Who was doing what, what befell it, and what ended up wrong. */
  readonly message: string;
  /** All that differs from the undisturbed run, a sentence each. A Secret's values are never shown. */
  readonly differences: readonly string[];
  /** The run's requests and faults, in order, with repeats folded. It holds no bodies. */
  readonly trace: readonly string[];
  /** Pass it as `replay` to try this run alone. */
  readonly replay: string;
  /** The `replay` of each other run that went wrong in the same way. */
  readonly alsoFoundBy: readonly string[];
}

export interface SkippedRun extends Pick<Finding, 'fault' | 'request' | 'replay'> {
  /** `'budget'`, or why the run has no verdict. */
  readonly reason: string;
}

export interface ExploreReport {
  /** How many interleavings were tried, counting the one without a fault. */
  readonly runs: number;
  /** False if a budget cut it short, a run ran out of time, or the run without a fault went wrong. */
  readonly complete: boolean;
  readonly findings: readonly Finding[];
  readonly skipped: readonly SkippedRun[];
}
