import type { Logger } from 'pino';
import type { Controller } from '../../controller/contract.ts';
import type { Client } from '../../client/contract.ts';
import type { ManagerOptions } from '../../manager/options.ts';

export type FaultName =
  | 'replace'
  | 'delete'
  | 'replace-target'
  | 'delete-target'
  | 'rival'
  | 'overtake'
  | 'lost-reply'
  | 'crash'
  | 'crash-before'
  | 'crash-and-delete'
  | 'watch-lag'
  | 'relist'
  | 'clock-jump'
  | 'slow-crd';

/** What a scenario's functions get in each run. */
export interface World {
  /** Goes straight to the server. What it creates is removed after the run. */
  readonly client: Client;
  /** New for each run. */
  readonly namespace: string;
  /** The fault of this run. The first run has none. */
  readonly fault: FaultName | 'none';
}

export interface ExploreOptions {
  /** From `startControlPlane`, or `{ kubeconfig: inject('kubeconfig') }`. */
  readonly controlPlane: { readonly kubeconfig: string };
  /**
   * Called after `arrange`, and again after a crash, so what it keeps in memory is lost then. `kubeconfig` leads through
   * the fault proxy: give it to any other Kubernetes client that the handlers use.
   */
  readonly controllers: (process: {
    readonly kubeconfig: string;
    readonly namespace: string;
  }) => readonly Controller[] | Promise<readonly Controller[]>;
  /** Creates the objects, before the controllers start. Reset fakes of outside services here. */
  readonly arrange: (world: World) => unknown;
  /** Later changes, such as an edit or a deletion. Each is made once the controllers have come to rest. */
  readonly steps?: readonly ((world: World) => unknown)[];
  /** Whether the goal is reached, after the last step. Throwing means no, and the error goes into the finding. */
  readonly settled: (world: World) => unknown;
  /** Must hold whenever the controllers are at rest, whatever was deleted. One fails by returning `false` or throwing. */
  readonly invariants?: Readonly<Record<string, (world: World) => unknown>>;

  /** Also reports a request that the RBAC from `belay manifests` would forbid, for want of a `permissions` entry. */
  readonly checkPermissions?: boolean;
  /** Resources that only handlers name. Those in a controller's definition, or given to `client`, need no mention. */
  readonly crds?: ManagerOptions['crds'];
  /** Default: all. */
  readonly faults?: readonly FaultName[];
  /** No run starts beyond either limit. */
  readonly budget?: { readonly runs?: number; readonly timeMs?: number };
  /** A finding's `replay`. Only that run follows the one without a fault. */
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

export interface Finding {
  /** `'none'` if the scenario goes wrong by itself. */
  readonly fault: FaultName | 'none';
  /** Where the fault struck, such as `'patch configmaps/settings'`. */
  readonly request: string;
  /** Who was doing what, what befell it, and what ended up wrong. */
  readonly message: string;
  /** The run's requests and faults, in order. It holds no bodies. */
  readonly trace: readonly string[];
  /** Pass it as `replay` to try this run alone. */
  readonly replay: string;
}

export interface SkippedRun extends Pick<Finding, 'fault' | 'request' | 'replay'> {
  /** `'budget'`, or why the fault could not be injected. */
  readonly reason: string;
}

export interface ExploreReport {
  /** How many interleavings were tried, counting the one without a fault. */
  readonly runs: number;
  /** False if a budget cut it short, or the run without a fault went wrong. */
  readonly complete: boolean;
  readonly findings: readonly Finding[];
  readonly skipped: readonly SkippedRun[];
}
