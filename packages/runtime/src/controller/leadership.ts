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
  /** Emits nothing when a term begins, and the reason when it ends. */
  readonly changes = new Subject<Error | undefined>();

  begin(term: LeaderTerm, ended: AbortSignal): void {
    this.term = term;
    this.changes.next(undefined);
    ended.addEventListener('abort', () => {
      this.term = undefined;
      this.changes.next(ended.reason as Error);
    });
  }
}

/** The objects of one controller whose reconciles have asked. */
export class LeadershipReaders {
  /** By key, with the permit of a reconcile in progress that was told yes. */
  readonly #readers = new Map<string, Permit | undefined>();
  readonly #leadership: Leadership;
  readonly #wake: (key: string) => void;

  constructor(leadership: Leadership, wake: (key: string) => void) {
    this.#leadership = leadership;
    this.#wake = wake;
    leadership.changes.subscribe((lost) => {
      const readers = [...this.#readers];
      this.#readers.clear();
      for (const [key, permit] of readers) {
        if (lost) permit?.abort(lost);
        wake(key);
      }
    });
  }

  /** `term` is the one that the reconcile began in, if any. */
  isLeader(key: string, permit: Permit, term: LeaderTerm | undefined): boolean {
    if (term !== this.#leadership.term) this.#wake(key);
    else if (term?.isRunning) {
      permit.dependOn(term);
      this.#readers.set(key, permit);
      return true;
    } else if (!this.#readers.has(key)) this.#readers.set(key, undefined);
    return false;
  }

  /** Call after a reconcile, and with `isGone` when the object has left. */
  release(key: string, isGone: boolean): void {
    if (isGone) this.#readers.delete(key);
    else if (this.#readers.has(key)) this.#readers.set(key, undefined);
  }
}
