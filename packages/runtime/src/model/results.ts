/** A handler's request to be called again. Made by `requeueAfter` or `requeueAt`. */
export type Requeue =
  | { readonly requeue: 'after'; readonly delayMs: number }
  | { readonly requeue: 'at'; readonly epochMs: number };

/** Nothing, `requeueAfter(ms)` or `requeueAt(time)`. */
export type HandlerResult = Requeue | void;

/** Reconciles the object again `delayMs` after the handler returns. Zero or less means very soon, never "not at all". */
export function requeueAfter(delayMs: number): Requeue {
  return { requeue: 'after', delayMs };
}

/** Reconciles the object again at that time, and not before unless it changes. A time that has passed means very soon. */
export function requeueAt(time: number | Date): Requeue {
  return { requeue: 'at', epochMs: time instanceof Date ? time.getTime() : time };
}
