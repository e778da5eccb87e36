// Fights: loops in which our write provokes another writer's, and that one provokes ours.
//
//   1. We set `replicas` to 3.
//   2. Another controller sees that, and sets it to 5.
//   3. That is no self-event, so we reconcile at once, and are back at step 1. Nothing fails, so nothing backs off.
//
// It takes no disagreement, either: two controllers that each stamp the time into an annotation of their own do the
// same, as does a webhook that stamps every patch. rounds.ts recognises such a loop. This file keeps one `Rounds` for
// each object that a reconcile has recently changed, and reports the fights.
//
// Not promised: a loop that runs through several objects is not seen, nor a slow one in which new values are written
// outside the metadata each time, since that looks just like someone editing.
import type { Logger } from 'pino';
import type { Change } from '../../cache/informer.ts';
import type { Write } from '../../client/write-record.ts';
import { groupResourceOf, type Kind } from '../../model/kind.ts';
import { managersOf } from '../../model/managed-fields.ts';
import { keyOf } from '../../model/objects.ts';
import { steadyClockOf, type Clock } from '../../util/clock.ts';
import { toPointer } from '../../util/json.ts';
import { getOrCreate } from '../../util/maps.ts';
import { CONTENTS, fieldChanges } from './field-changes.ts';
import { DELAY, ROUND_MS, Rounds } from './rounds.ts';

/** A fight is reported once its delay has grown to this, by which time an editor would have been recognised. */
const REPORT_MS = 3200;
/** How long an object that others write too is remembered after their last change. */
const MEMORY_MS = 120_000;
const SWEEP_MS = 5000;

/** An object that the reconciles of one key have written. It may be that key's own. */
interface Written {
  readonly rounds: Rounds;
  expiresAt: number;
  wroteStatus?: boolean;
  /** One change can wake a key by several routes, such as `owns` and a read. It is judged once. */
  last?: { readonly id: string; readonly delayMs: number };
  reported?: boolean;
}

interface FightsOptions {
  /** The kind that the controller reconciles. */
  readonly kind: Kind;
  readonly clock: Clock;
  readonly log: Logger;
  readonly onBackoff: () => void;
}

/** One controller's fights. */
export class Fights {
  readonly #options: FightsOptions;
  readonly #clock: Clock;
  /** By the reconciled object's key, and then by the written object's `idOf`. */
  readonly #written = new Map<string, Map<string, Written>>();
  #sweeper: NodeJS.Timeout | undefined;

  constructor(options: FightsOptions) {
    this.#options = options;
    this.#clock = steadyClockOf(options.clock);
  }

  /** Call as a reconcile of `key` starts a write. */
  onWrite(key: string, write: Write): void {
    void write.result.then((result) => {
      const isNew =
        result.type === 'stored' &&
        result.object.metadata.resourceVersion !== write.base?.metadata.resourceVersion;
      if (!isNew && result.type !== 'removed') return;
      const now = this.#clock.now();
      const ofKey = getOrCreate(this.#written, key, () => new Map<string, Written>());
      const written = getOrCreate(ofKey, idOf(write.kind, keyOf(write)), (): Written => ({
        rounds: new Rounds(),
        expiresAt: 0,
      }));
      written.rounds.weWrote(now);
      written.wroteStatus ||= write.subresource === 'status';
      written.expiresAt = Math.max(written.expiresAt, now + ROUND_MS);
      this.#sweeper ??= setInterval(() => this.#sweep(), SWEEP_MS).unref();
    });
  }

  /** Call for each change that is no self-event. Returns how long `key` may wait for its reconcile: usually 0. */
  onChange(key: string, change: Change, cameWithOurWrite: boolean): number {
    const target = idOf(change.source.kind, change.key);
    const written = this.#written.get(key)?.get(target);
    if (!written) return 0;
    const id = `${change.type} ${change.object.metadata.resourceVersion}`;
    if (written.last?.id === id) return written.last.delayMs;

    const now = this.#clock.now();
    const fields = fieldChanges(change);
    // A child's controller answers each change of spec with a status, whether or not that spec is being fought over.
    const isChildStatus =
      target !== idOf(this.#options.kind, key) &&
      !written.wroteStatus &&
      fields.every(({ path }) => path[0] === 'status');
    if (isChildStatus) return written.rounds.delayMs(now);

    const delayMs = written.rounds.theyWrote({ fields, cameWithOurWrite }, now);
    written.last = { id, delayMs };
    written.expiresAt = now + MEMORY_MS;
    if (delayMs >= REPORT_MS) this.#report(key, change, written);
    return delayMs;
  }

  /** The delay of the key's fight, if it is in one. Its self-events wait as long, or they would keep the fight going. */
  backoffMs(key: string): number {
    let delayMs = 0;
    for (const { rounds } of this.#written.get(key)?.values() ?? [])
      delayMs = Math.max(delayMs, rounds.delayMs(this.#clock.now()));
    return delayMs;
  }

  forget(key: string): void {
    this.#written.delete(key);
  }

  close(): void {
    this.#written.clear();
    this.#sweep();
  }

  #report(key: string, { object, key: target }: Change, written: Written): void {
    this.#options.onBackoff();
    if (written.reported) return;
    written.reported = true;
    const path = written.rounds.field?.path ?? [];
    const managers = managersOf(object, path);
    const other =
      managers.length > 0 ? managers.map((name) => `"${name}"`).join(' or ') : 'a webhook or another writer';
    const what =
      path.length > 0
        ? `changes ${path === CONTENTS ? 'its contents' : toPointer(path)}`
        : 'deletes or creates it';
    this.#options.log.warn(
      { object: key, field: toPointer(path), managers },
      `A fight over ${object.kind} ${target}: each time that this controller writes it, ${other} ${what}, and this ` +
        `controller writes again. It now backs off, up to ${DELAY.maxMs / 1000} s. Leave that field to one writer, ` +
        'and write only when something has to change.',
    );
  }

  #sweep(): void {
    const now = this.#clock.now();
    for (const [key, ofKey] of this.#written) {
      for (const [target, { expiresAt }] of ofKey) if (expiresAt < now) ofKey.delete(target);
      if (ofKey.size === 0) this.#written.delete(key);
    }
    if (this.#written.size > 0) return;
    clearInterval(this.#sweeper);
    this.#sweeper = undefined;
  }
}

function idOf(kind: Kind, key: string): string {
  return `${groupResourceOf(kind)}/${key}`;
}
