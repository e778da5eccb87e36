import type { FaultName } from '../contract.ts';
import type { Fault } from '../run/trial.ts';
import { deleteChild, editChild } from './drift.ts';
import { createdAsEdited, undo } from './edits.ts';
import { earlyStep, mergedSteps } from './hurried-steps.ts';
import { clockJump, crash, crashAfterCall, crashBefore } from './process.ts';
import {
  crashAndRemove,
  remove,
  removeTarget,
  removeWithChildren,
  replace,
  replaceTarget,
} from './removals.ts';
import { callFailsAfter, callFailsBefore, lostReply, overtake, rival, serverError } from './requests.ts';
import { slowCrd } from './slow-crd.ts';
import { failover } from './failover.ts';
import { longLag, missedStep, relist, watchLag } from './watches.ts';

/** In the order in which they take turns. */
export const faults: Record<FaultName, Fault> = {
  replace,
  delete: remove,
  'replace-target': replaceTarget,
  'delete-target': removeTarget,
  rival,
  overtake,
  'lost-reply': lostReply,
  crash,
  'crash-before': crashBefore,
  'crash-and-delete': crashAndRemove,
  'watch-lag': watchLag,
  relist,
  'clock-jump': clockJump,
  'slow-crd': slowCrd,
  'server-error': serverError,
  'call-fails-before': callFailsBefore,
  'call-fails-after': callFailsAfter,
  'crash-after-call': crashAfterCall,
  'merged-steps': mergedSteps,
  'missed-step': missedStep,
  'early-step': earlyStep,
  'long-lag': longLag,
  'delete-child': deleteChild,
  'edit-child': editChild,
  'delete-with-children': removeWithChildren,
  failover,
  'created-as-edited': createdAsEdited,
  undo,
};

export const FAULT_NAMES = Object.keys(faults) as FaultName[];
/** Tried only on request, since a controller may keep what an earlier spec brought forth on purpose. */
export const EDIT_CHECKS: readonly FaultName[] = ['created-as-edited', 'undo'];
