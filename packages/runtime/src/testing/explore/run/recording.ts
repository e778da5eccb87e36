import type { Kind } from '../../../model/kind.ts';
import type { KubeObject } from '../../../model/objects.ts';
import type { Snapshot } from '../checks/snapshot.ts';
import type { Ledger } from './ledger.ts';
import type { Point } from './points.ts';

/** What one run saw. The undisturbed run's recording decides which faults are tried, and what they are compared with. */
export interface Recording {
  readonly namespace: string;
  readonly ledger: Ledger;
  readonly points: ReadonlyMap<string, Point>;
  /** By how many steps had been taken. A fault that hurries a step leaves a hole. */
  readonly rests: (Rest | undefined)[];
  /** By the step's number, from 1. */
  readonly steps: Map<number, StepRecord>;
  /** The resources that the controllers have had in a cache. */
  readonly watched: Set<string>;
  readonly sidecar: boolean;
  /** Someone wrote with a client that the explorer knows nothing of; see `CacheCheck`. */
  hasUnseenWrites: boolean;
  longestReconcileMs: number;
}

interface Rest {
  readonly snapshot: Snapshot;
  /** How far off the nearest requeue was. `Infinity` if there was none. */
  readonly deadlineMs: number;
  /** The names of what the controllers had created with an owner reference, such as `Deployment shop`. */
  readonly children: readonly string[];
}

interface StepRecord {
  /** The resource of each of its writes, in order. */
  readonly writes: readonly string[];
  readonly edits: readonly Edit[];
  /** The snapshot paths of the objects that it read or wrote, other than the scenario's own. */
  readonly touched: readonly (readonly string[])[];
  /** The controllers, or the cluster, had changed one of those since the step before. */
  readonly usesRecentWork: boolean;
  /** It wrote nothing to the cluster, or changed `externalState`. What it depends on is then out of sight. */
  readonly actsOutside: boolean;
  /** The resources of the reconciled objects that the step before created, and that this one leaves alone. */
  readonly leavesBehind: readonly string[];
}

/** A step's change to one of the scenario's own objects, outside its metadata and status. */
export interface Edit {
  readonly kind: Kind;
  readonly before: KubeObject;
  readonly after: KubeObject;
}

/**
 * Whether the step makes sense before the controllers have dealt with the one before it. A step that marks their Pod
 * as ready does not. Nor does one that follows the creation of some other object: whoever asks for a backup and then
 * changes the data would wait for the backup first, and no controller could make up for it if they did not.
 */
export function canBeHurried({ steps }: Recording, number: number): boolean {
  const step = steps.get(number);
  return step !== undefined && !step.actsOutside && !step.usesRecentWork && step.leavesBehind.length === 0;
}

/** The parts of an object that say what is wanted, such as `spec` or `data`. */
export function bodyOf(object: KubeObject): Record<string, unknown> {
  const {
    apiVersion: _,
    kind: __,
    metadata,
    status,
    ...body
  } = object as KubeObject<Record<string, unknown>>;
  return body;
}
