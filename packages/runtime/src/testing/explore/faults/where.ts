// The kinds of point that several faults share.
import type { Point } from '../run/points.ts';
import type { Recording } from '../run/recording.ts';
import { isCreate, succeeded } from '../run/requests.ts';
import type { Strike } from '../run/trial.ts';

/** A write that the server accepted. */
export function isWrite({ type, request }: Point): boolean {
  return type === 'write' && succeeded(request!);
}

/** Something that may have changed the world: a write, or a call to an outside service. */
export function isEffect(point: Point): boolean {
  return isWrite(point) || point.type === 'call';
}

/** A write to one object that existed already. */
export function isEdit(point: Point): boolean {
  if (!isWrite(point)) return false;
  const { name, status, subresource } = point.request!;
  return !isCreate(point.request!) && name !== '' && (status !== 201 || subresource === 'eviction');
}

/** A controller that works only on the outside world has no write to strike at, so the end of its handler serves. */
export function isReturnWithoutWrites({ type, reconcile }: Point, { points }: Recording): boolean {
  const isItsWrite = (other: Point) =>
    isWrite(other) && other.reconcile?.controller === reconcile!.controller;
  return type === 'return' && ![...points.values()].some(isItsWrite);
}

/** Lets the write or the call at this point take effect, without telling the handler. */
export async function letItHappen({ trial, point, exchange, call }: Strike): Promise<void> {
  if (point.type === 'write') await trial.forward(exchange, point.reconcile);
  if (point.type === 'call') await call.forward();
}

export function justAfter({ type }: Point): string {
  return type === 'write'
    ? 'just after the write landed'
    : type === 'step'
      ? 'just before it'
      : 'just after that';
}
