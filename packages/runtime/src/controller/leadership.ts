// `ctx.isLeader`, for a reconcile that goes on whether or not this replica leads.
//
// Two races. The answer can be out of date when the handler acts on it:
//
//   1. A handler is told that it leads, and then waits for something.
//   2. The Lease runs out, and another replica takes over.
//   3. The handler labels its Pod as the leader.
//
// So a reconcile that was told yes writes under that term from then on, and is aborted with it. The answer can also be
// newer than the handler's object, which it was given before the new leader had caught up. So a reconcile is told yes
// only in the term that it began in, and otherwise it is told no and runs again.
import { Subject } from 'rxjs';
import type { Permit } from '../client/permit.ts';

export interface LeaderTerm extends Pick<Permit, 'assertGranted'> {
  readonly isRunning: boolean;
}

/** Whether this replica leads, from the moment that it has caught up. */
export class Leadership {
  term: LeaderTerm | undefined;
  /** Emits when a term begins or ends. */
  readonly changes = new Subject<void>();
  /** The permits of the reconciles in progress that were told yes, each with its term. */
  readonly toldYes = new Map<Permit, LeaderTerm>();

  begin(term: LeaderTerm, ended: AbortSignal): void {
    this.term = term;
    this.changes.next();
    ended.addEventListener('abort', () => {
      this.term = undefined;
      for (const permit of this.toldYes.keys()) permit.abort(ended.reason as Error);
      this.changes.next();
    });
  }

  /** Throws while a reconcile is still running that was told yes in a term that is over. */
  assertNoneOutlivedTerm(): void {
    for (const term of this.toldYes.values()) term.assertGranted();
  }
}

/** The objects of one controller whose reconciles have called `ctx.isLeader`. */
export class LeadershipReaders {
  /** The keys to reconcile again when the answer changes. */
  readonly #asked = new Set<string>();
  /** This controller's part of `Leadership.toldYes`, by key. */
  readonly #permits = new Map<string, Permit>();
  readonly #leadership: Leadership;
  readonly #wake: (key: string) => void;

  constructor(leadership: Leadership, wake: (key: string) => void) {
    this.#leadership = leadership;
    this.#wake = wake;
    leadership.changes.subscribe(() => {
      const keys = [...this.#asked];
      this.#asked.clear();
      for (const key of keys) wake(key);
    });
  }

  /** `term` is the one that the reconcile began in, if any. */
  isLeader(key: string, permit: Permit, term: LeaderTerm | undefined): boolean {
    if (term !== this.#leadership.term) {
      this.#wake(key);
      return false;
    }
    this.#asked.add(key);
    if (!term?.isRunning) return false;
    permit.dependOn(term);
    this.#permits.set(key, permit);
    this.#leadership.toldYes.set(permit, term);
    return true;
  }

  /** Call after a reconcile, and with `isGone` when the object has left. */
  release(key: string, isGone: boolean): void {
    const permit = this.#permits.get(key);
    if (permit) this.#leadership.toldYes.delete(permit);
    this.#permits.delete(key);
    if (isGone) this.#asked.delete(key);
  }
}
