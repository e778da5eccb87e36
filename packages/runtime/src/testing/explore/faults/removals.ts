// Faults that take an object away from under a reconcile. The end state then rightly differs, and is not compared.
import type { Kind } from '../../../model/kind.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { settlesWithin } from '../../../util/wait.ts';
import { passDeadlinesUntil, restAndCheck, sentence } from '../checks/at-rest.ts';
import { childrenOf } from '../run/children.ts';
import type { Point } from '../run/points.ts';
import { addresses, called, kindOf } from '../run/requests.ts';
import type { Fault, Strike } from '../run/trial.ts';
import { isEdit, isEffect, isReturnWithoutWrites, justAfter, letItHappen } from './where.ts';

/** Ends the wait of a handler that will not return until it hears of the deletion. */
const MAX_WITHHOLD_MS = 5000;
/** A `finalize` that is only waiting for some minutes to pass has got there within this many retries. */
const MAX_JUMPS = 10;

interface Victim {
  readonly kind: Kind;
  readonly object: KubeObject;
}

// Without kube-controller-manager, nothing would empty a deleted Namespace.
const isRemovable = ({ reconcile }: Point) =>
  reconcile?.phase === 'reconcile' && reconcile.kind.kind !== 'Namespace';
const isLive = (point: Point) => isRemovable(point) && !point.reconcile!.object.metadata.deletionTimestamp;
const editsAnother = (point: Point) =>
  isEdit(point) &&
  point.request!.resource !== 'namespaces' &&
  !(point.reconcile && addresses(point.request!, point.reconcile.kind, point.reconcile.object));

export const replace: Fault = {
  suits: (point) => Boolean(point.request) && isRemovable(point),
  inject: async (strike) => takeAway(strike, await subject(strike), true),
};

export const remove: Fault = {
  suits: (point) => Boolean(point.request) && isLive(point),
  inject: async (strike) => takeAway(strike, await subject(strike), false),
};

export const replaceTarget: Fault = {
  suits: editsAnother,
  inject: async (strike) => takeAway(strike, await target(strike), true),
};

export const removeTarget: Fault = {
  suits: editsAnother,
  inject: async (strike) => takeAway(strike, await target(strike), false),
};

export const crashAndRemove: Fault = {
  suits: (point, undisturbed) =>
    (isEffect(point) || isReturnWithoutWrites(point, undisturbed)) && isLive(point),
  async inject(strike) {
    const { trial, point } = strike;
    const { kind, object } = await subject(strike);
    await letItHappen(strike);
    await trial.actor.delete(kind, object);
    trial.goal = trial.ledger.isScripted(object) ? 'lost' : 'doubtful';
    trial.struck(
      `The process crashed ${justAfter(point)}, and ${called(object)} was deleted before the restart.`,
    );
    trial.process.crash();
  },
};

/** The deletion of a namespace, or one in the foreground, takes an owner's children before its finalizer has run. */
export const removeWithChildren: Fault = {
  suits: ({ type, step }, { rests, points }) =>
    type === 'rest' &&
    step === rests.findLastIndex((rest) => rest?.children.length) &&
    [...points.values()].some(({ reconcile }) => reconcile?.object.metadata.finalizers?.length),
  async inject({ trial }) {
    const children = [...childrenOf(trial).values()];
    const childrenOfOwner = ({ metadata }: KubeObject) =>
      children.filter(({ object }) =>
        object.metadata.ownerReferences!.some(({ uid }) => uid === metadata.uid),
      );
    const owner = trial.ledger
      .live()
      .find(({ object }) => object.metadata.finalizers?.length && childrenOfOwner(object).length > 0);
    if (!owner) {
      trial.struck('No object had both a finalizer and children.');
      return trial.end();
    }
    // Or the controller might hear of a child's end first, and put it back.
    trial.process.proxy.watches().pause();
    for (const { kind, object } of [owner, ...childrenOfOwner(owner.object)])
      await trial.actor.delete(kind, object);
    trial.struck(
      `Then, while the process was down, ${called(owner.object)} was deleted together with its children, as when a namespace is deleted.`,
    );
    trial.invariantsWaived = true;
    trial.writeChecker.expectWrites();
    trial.process.crash();
    await restAndCheck(trial);
    // A finalizer that only waits may need something that a test server lacks. Only one that keeps throwing is a
    // finding.
    const failing = () =>
      trial.process
        .pending()
        .find(({ uid, error }) => uid === owner.object.metadata.uid && error !== undefined);
    const stuck = await passDeadlinesUntil(trial, () => Promise.resolve(failing()), MAX_JUMPS);
    if (stuck) {
      const text = `It stays terminating, as ${stuck.controller} keeps failing: ${sentence(stuck.error)}`;
      const hint = 'Keep what `finalize` needs in the status, and not only in a child.';
      trial.fail({ check: 'finalizer', text, hint });
    }
    trial.end();
  },
};

async function subject({ trial, point }: Strike): Promise<Victim> {
  const { kind, object: known } = point.reconcile!;
  const object = await trial.actor.read(kind, known.metadata);
  if (object?.metadata.uid !== known.metadata.uid) throw new Error('its object was gone by then');
  return { kind, object };
}

/** The object that the request is about to write. */
export async function target({ trial, exchange: { request } }: Strike): Promise<Victim> {
  const kind = kindOf(request);
  const object = await trial.actor.read(kind, request);
  if (!object) throw new Error('its target was gone by then');
  if (!trial.ledger.owns(object)) throw new Error('its target was not created by this scenario');
  return { kind, object };
}

/**
 * Deletes or replaces the object, and holds back the watches until the reconcile has ended. The handler cannot know, so
 * only a uid precondition in its writes can protect a successor.
 */
async function takeAway(
  { trial, point: { reconcile } }: Strike,
  { kind, object }: Victim,
  replaced: boolean,
) {
  const watches = trial.process.proxy.watches();
  const held = Boolean(object.metadata.finalizers?.length);
  const scripted = trial.ledger.isScripted(object);
  const reconciled = object.metadata.uid === reconcile?.object.metadata.uid;
  watches.pause();
  try {
    await (replaced ? trial.actor.replace(kind, object) : trial.actor.delete(kind, object));
  } finally {
    void settlesWithin(reconcile?.ended ?? Promise.resolve(), MAX_WITHHOLD_MS).then(() => watches.resume());
  }
  trial.writeChecker.loss = { kind, object, replaced, unaware: reconcile };
  // The controllers can make again what they alone have made, but not what the scenario has.
  if (scripted && !replaced) trial.goal = 'lost';
  else if (scripted || held || reconciled) trial.goal = 'doubtful';
  trial.invariantsWaived = replaced && held;
  const fate = replaced ? `deleted${held ? ', finalizers and all,' : ''} and created again` : 'deleted';
  trial.struck(`Just before that, ${called(object)} was ${fate}.`);
}
