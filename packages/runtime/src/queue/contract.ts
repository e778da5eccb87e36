import type { Clock } from '../util/clock.ts';
import type { Requeue } from '../model/results.ts';

export interface Backoff {
  /** The delay before the first retry. Default 5. */
  readonly baseMs?: number;
  /** Default 5 minutes. */
  readonly maxMs?: number;
  /** The limit that all of one controller's retries share. Default 10. */
  readonly retriesPerSecond?: number;
  /** Default 100. */
  readonly burst?: number;
}

export type Outcome =
  | { readonly type: 'done' }
  | { readonly type: 'requeue'; readonly request: Requeue }
  | { readonly type: 'retry' | 'terminal'; readonly error: unknown };

/** One run of one key. */
export interface Turn {
  readonly key: string;
  /** 1, plus the failures in a row before this run. */
  readonly attempt: number;
  /** The clock when the run began. */
  readonly now: number;
  readonly waitedMs: number;
  /** How many runs in a row, up to this one, were caused by echoes alone. */
  readonly echoes: number;
  /** What an echo of this run does: nothing more, ask for a run when this one ends, or schedule one. */
  onEcho: 'ignore' | 'note' | 'noted' | 'schedule';
}

export type WaitReason = 'change' | 'backlog' | 'requeue' | 'clamp' | 'echo' | 'retry' | 'terminal';

export interface KeyStatus {
  readonly key: string;
  readonly state: 'running' | 'ready' | 'throttled' | 'waiting' | 'parked';
  readonly reason: WaitReason;
  readonly failures: number;
  readonly error: unknown;
  readonly dueAt: number | undefined;
}

export interface QueueOptions {
  /** Must not reject: a failure is an outcome. */
  readonly work: (turn: Turn) => Promise<Outcome>;
  readonly concurrency: number;
  readonly clock: Clock;
  readonly backoff?: Backoff | undefined;
  readonly random?: () => number;
  readonly onReady?: () => void;
  readonly onDelay?: (reason: WaitReason) => void;
}
