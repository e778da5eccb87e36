// Faults that befall the process: it dies, or its clock moves on.
import type { Fault, Strike } from '../run/trial.ts';
import { isReturnWithoutWrites, isWrite, justAfter, letItHappen } from './where.ts';

/** A deadline counted from a creationTimestamp moves by seconds from run to run. */
const JUMP_MARGIN_MS = 10_000;

export const crash: Fault = {
  history: 'same',
  suits: (point, undisturbed) =>
    isWrite(point) || isReturnWithoutWrites(point, undisturbed) || point.type === 'step',
  inject: crashAfter,
};

export const crashAfterCall: Fault = {
  history: 'same',
  suits: ({ type }) => type === 'call',
  inject: crashAfter,
};

export const crashBefore: Fault = {
  history: 'same',
  suits: isWrite,
  inject({ trial }) {
    trial.struck('The process crashed before the request left, and was restarted.');
    trial.process.crash();
  },
};

export const clockJump: Fault = {
  suits: ({ deadlineMs }) => deadlineMs !== undefined,
  inject({ trial, point }) {
    trial.clock.jumpTo(point.reconcile!.now + trial.plan!.point.deadlineMs! + JUMP_MARGIN_MS);
    // Something may expire before the step that would have saved it.
    trial.goal = 'doubtful';
    trial.struck('Just after that, the clock passed the deadline that the handler was about to ask for.');
  },
};

async function crashAfter(strike: Strike): Promise<void> {
  await letItHappen(strike);
  strike.trial.struck(`The process crashed ${justAfter(strike.point)}, and was restarted afterwards.`);
  strike.trial.process.crash();
}
