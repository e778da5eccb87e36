// Faults that befall one request, or one call to an outside service.
import { RIVAL_ANNOTATION } from '../checks/snapshot.ts';
import type { Point } from '../run/points.ts';
import { called } from '../run/requests.ts';
import type { Fault } from '../run/trial.ts';
import { target } from './removals.ts';
import { isEdit, isEffect, isWrite } from './where.ts';

/** What the API server answers when etcd does not. */
const INTERNAL_ERROR = {
  kind: 'Status',
  apiVersion: 'v1',
  status: 'Failure',
  code: 500,
  reason: 'InternalError',
  message: 'explore refused this request',
};

export const rival: Fault = {
  history: 'same',
  suits: isEdit,
  async inject(strike) {
    const { kind, object } = await target(strike);
    const metadata = { uid: object.metadata.uid, annotations: { [RIVAL_ANNOTATION]: 'was here' } };
    await strike.trial.actor.merge(kind, object, { metadata });
    strike.trial.struck(`Just before that, a rival annotated ${called(object)}.`);
  },
};

export const overtake: Fault = {
  history: 'same',
  suits(point, { points }) {
    const { reconcile: ours, step } = point;
    const isAnothers = ({ reconcile: theirs, step: theirStep }: Point) =>
      theirs &&
      theirStep === step &&
      (theirs.controller !== ours!.controller || theirs.object.metadata.uid !== ours!.object.metadata.uid);
    return isEffect(point) && ours !== undefined && [...points.values()].some(isAnothers);
  },
  async inject({ trial, point }) {
    trial.struck('The request was slow, and the handlers of other objects finished first.');
    await trial.process.letOthersPass(point.reconcile!, trial.signal);
  },
};

export const lostReply: Fault = {
  history: 'same',
  suits: isWrite,
  async inject({ trial, point, exchange }) {
    await trial.forward(exchange, point.reconcile);
    trial.struck('The write landed, but its reply was lost.');
    exchange.reset();
  },
};

export const serverError: Fault = {
  history: 'same',
  // A read counts too: a handler that takes its failure for "not found" goes on to create or overwrite.
  suits: ({ request, reconcile }) => request !== undefined && reconcile !== undefined,
  inject({ trial, exchange }) {
    trial.struck('The server refused it with a 500.');
    trial.disguise = (each) => Promise.resolve(each === exchange);
    exchange.respond({ status: 500, body: INTERNAL_ERROR });
  },
};

export const callFailsBefore: Fault = {
  history: 'same',
  suits: ({ type }) => type === 'call',
  inject({ trial, call }) {
    trial.struck('The call failed before it reached the service.');
    call.error = connectionError(call.name, 'ECONNREFUSED');
  },
};

export const callFailsAfter: Fault = {
  history: 'same',
  suits: ({ type }) => type === 'call',
  async inject({ trial, call }) {
    await call.forward();
    trial.struck('The service acted on the call, but the caller got an error.');
    call.error = connectionError(call.name, 'ECONNRESET');
  },
};

function connectionError(name: string, code: string): Error {
  return Object.assign(new Error(`${name}() failed with ${code}, which explore injected`), { code });
}
