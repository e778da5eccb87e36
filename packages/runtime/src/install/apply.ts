// Carries out an approved plan.
import {
  ApiError,
  BelayError,
  hasStatus,
  IncarnationMismatchError,
  isTaken,
  messageOf,
} from '../model/errors.ts';
import { referenceTo } from '../model/objects.ts';
import { backoffMs } from '../util/wait.ts';
import { createObject } from '../client/create.ts';
import { handleOf } from '../client/handle.ts';
import { Pin } from '../client/pin.ts';
import { liveUid, mismatch, readLive, signalOf, type Caller } from '../client/caller.ts';
import { isCrd, labelOf, type Target } from './bundle.ts';
import { DEFAULT_TIMEOUT_MS, waitForEstablished } from './established.ts';
import { applyApproved } from './server-side.ts';
import { inBatches, refuseTerminating, type InstallStep, type Planned } from './steps.ts';

export interface ApplyPlanOptions {
  /** `false` waits only for the CRDs whose objects are in the bundle. Default `true`. */
  readonly wait?: boolean | undefined;
  /** How long to wait for a CRD. Default one minute. */
  readonly timeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called as each step is done. */
  readonly onStep?: ((step: InstallStep) => void) | undefined;
}

/** What every rejection of `plan.apply()` carries, whatever its class. */
export interface InstallProgress {
  readonly done: readonly InstallStep[];
  readonly remaining: readonly InstallStep[];
}

/** How long the server may go on judging objects by a CRD's previous schema. */
const SCHEMA_LAG_MS = 5000;
const MAX_LISTED = 20;

export async function applySteps(
  caller: Caller,
  plan: readonly Planned[],
  { wait = true, timeoutMs = DEFAULT_TIMEOUT_MS, onStep }: ApplyPlanOptions,
): Promise<void> {
  const done: InstallStep[] = [];
  const lastCrd = plan.findLast(({ step }) => isCrd(step));
  const crds: Pin[] = [];
  try {
    // The server's pin on each write is the guarantee. This only keeps a plan that is already stale from starting.
    const pins = await inBatches(plan, (planned) => recheck(caller, planned));
    for (const [index, planned] of plan.entries()) {
      const pin = await write(caller, planned, pins[index]);
      done.push(planned.step);
      onStep?.(planned.step);
      const { step } = planned;
      if (isCrd(step) && (wait || plan.some(({ target }) => target.definedBy === step.name))) crds.push(pin);
      if (planned === lastCrd)
        await inBatches(crds, (crd) => waitForEstablished(handleOf(crd), { timeoutMs }));
    }
  } catch (error) {
    throw withProgress(error, { done, remaining: plan.slice(done.length).map(({ step }) => step) });
  }
}

async function recheck(caller: Caller, { target, live, readAs }: Planned): Promise<Pin | undefined> {
  if (!readAs) return undefined;
  const now = await readLive(caller, readAs, target);
  if (!live) {
    if (now) throw appeared(caller, target, now.metadata.uid);
    return undefined;
  }
  if (now?.metadata.uid !== live.metadata.uid)
    throw mismatch(caller, target.kind, referenceTo(live.metadata), 'install', now?.metadata.uid);
  refuseTerminating(now);
  return new Pin(caller, target.kind, now);
}

async function write(
  caller: Caller,
  { target, step, followsCrd }: Planned,
  pin: Pin | undefined,
): Promise<Pin> {
  const patientUntil = performance.now() + (followsCrd ? SCHEMA_LAG_MS : 0);
  for (let attempts = 1; ; attempts++) {
    try {
      if (!pin)
        return new Pin(
          caller,
          target.kind,
          await createObject(caller, target.kind, target.manifest, { toBeApplied: true }),
        );
      await applyApproved(pin, target, step.takes);
      refuseTerminating(pin.object);
      return pin;
    } catch (error) {
      if (isTaken(error)) {
        const uid = await liveUid(caller, target.kind, target).catch(() => undefined);
        throw uid ? appeared(caller, target, uid) : error;
      }
      // A field that the schema lacks is a 500.
      if (!hasStatus(error, 400, 404, 422, 500) || performance.now() >= patientUntil) throw error;
      await caller.connection.sleep(backoffMs(attempts, 25, 500), signalOf(caller));
    }
  }
}

function appeared(caller: Caller, { kind, namespace, name }: Target, uid: string): Error {
  return mismatch(caller, kind, { namespace, name, uid: '' }, 'install', uid);
}

/** A refusal keeps its class. Other errors, such as an abort's reason, may be shared, and so are wrapped. */
function withProgress(cause: unknown, progress: InstallProgress): Error {
  const error =
    cause instanceof IncarnationMismatchError || cause instanceof ApiError
      ? cause
      : new BelayError(cause instanceof BelayError ? cause.code : 'BELAY_INSTALL', messageOf(cause), {
          cause,
        });
  const { done, remaining } = progress;
  const labels = done.slice(0, MAX_LISTED).map((step) => labelOf(step.kind, step));
  if (done.length > MAX_LISTED) labels.push(`and ${done.length - MAX_LISTED} more`);
  const total = done.length + remaining.length;
  const summary = done.length
    ? `Done ${done.length} of ${total}: ${labels.join(', ')}.`
    : 'No step was done.';
  error.message += ` ${summary} Plan and apply again to finish.`;
  // Not enumerable: a logger would print every manifest.
  return Object.defineProperties(error, { done: { value: done }, remaining: { value: remaining } });
}
