// Carries out an approved plan.
import { readObject } from '../api/objects.ts';
import { ApiError, BelayError, IncarnationMismatchError, isTaken, messageOf } from '../model/errors.ts';
import { referenceTo } from '../model/objects.ts';
import { backoffMs } from '../util/wait.ts';
import { createObject } from '../client/create.ts';
import { handleOf } from '../client/handle.ts';
import { Pin } from '../client/pin.ts';
import { liveUid, mismatch, signalOf, type Caller } from '../client/caller.ts';
import { refuseNewRemovals, writeApproved } from './approved-write.ts';
import { isCrd, isNamespace, labelOf, type Target } from './bundle.ts';
import { mapConcurrently } from '../util/concurrently.ts';
import { dataLossGuard } from './crd-narrowing.ts';
import { DEFAULT_TIMEOUT_MS, isStillServed, waitForEstablished, type Crd } from './established.ts';
import { changesNothing } from './preview.ts';
import { mayBeSchemaError, refuseTerminating, type InstallStep, type Planned } from './steps.ts';

export interface ApplyPlanOptions {
  /** `false` waits only for the CRDs whose objects are in the bundle. Default `true`. */
  readonly wait?: boolean | undefined;
  /** Applies a CRD although objects lose data by it. It covers only the losses that the plan's `narrowings` show. */
  readonly allowDataLoss?: boolean | undefined;
  /** How long to wait for a CRD. Default one minute. */
  readonly timeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called as each step is done. */
  readonly onStep?: ((step: InstallStep) => void) | undefined;
  /** Called before the wait for these CRDs to be served. */
  readonly onWait?: ((crds: readonly InstallStep[]) => void) | undefined;
}

/** What every rejection of `plan.apply()` carries, whatever its class. */
export interface InstallProgress {
  readonly done: readonly InstallStep[];
  readonly remaining: readonly InstallStep[];
}

/** How long the server may go on judging objects by a CRD's previous schema. */
const SCHEMA_LAG_MS = 5000;
const MAX_LISTED = 20;

/**
 * Writes the Namespaces, then the CRDs, and then the rest. Only the CRDs are written side by side: the server takes long
 * over a large one, and none depends on another. Any other object may need the one before it, as a Pod needs its
 * ServiceAccount, or be judged by it, as by a quota or a webhook. So those go one at a time, in the order given.
 */
export async function applySteps(
  caller: Caller,
  approvedPlan: readonly Planned[],
  { wait = true, allowDataLoss = false, timeoutMs = DEFAULT_TIMEOUT_MS, onStep, onWait }: ApplyPlanOptions,
): Promise<void> {
  const plan = approvedPlan.map((planned) => withDataLossGuard(caller, planned, allowDataLoss));
  const pins = new Map<Planned, Pin | undefined>();
  const done = new Set<InstallStep>();
  async function carryOut(planned: Planned): Promise<void> {
    pins.set(planned, await writePatiently(caller, planned, pins.get(planned)));
    done.add(planned.step);
    onStep?.(planned.step);
  }
  async function waitFor(crd: Planned): Promise<void> {
    const pin = pins.get(crd)!;
    if (crd.approved && (await isStillServed(caller, crd.approved.before as Crd, pin.object as Crd))) return;
    await waitForEstablished(handleOf(pin), { timeoutMs });
  }

  const namespaces = plan.filter(({ step }) => isNamespace(step));
  const crds = plan.filter(({ step }) => isCrd(step));
  const rest = plan.filter(({ step }) => !isNamespace(step) && !isCrd(step));
  const awaited = crds.filter(
    ({ step }) => wait || rest.some(({ target }) => target.definedBy === step.name),
  );
  try {
    await mapConcurrently(plan, async (planned) => pins.set(planned, await recheck(caller, planned)));
    for (const planned of namespaces) await carryOut(planned);
    await mapConcurrently(crds, carryOut);
    if (awaited.length > 0) onWait?.(awaited.map(({ step }) => step));
    // The server establishes CRDs one by one, and polling all of them would slow it down. So the last is waited for
    // first, and by then most others need a single read.
    await mapConcurrently(awaited.slice(-1), waitFor);
    await mapConcurrently(awaited.slice(0, -1), waitFor);
    for (const planned of rest) await carryOut(planned);
  } catch (error) {
    const steps = plan.map(({ step }) => step);
    throw withProgress(error, {
      done: steps.filter((step) => done.has(step)),
      remaining: steps.filter((step) => !done.has(step)),
    });
  }
}

function withDataLossGuard(caller: Caller, planned: Planned, allowDataLoss: boolean): Planned {
  const { step, approved } = planned;
  if (!approved || !isCrd(step)) return planned;
  const guard = dataLossGuard(caller, step.narrowings, approved.after, allowDataLoss);
  return { ...planned, approved: { ...approved, guard } };
}

/**
 * Reads an object again before the first write, so that a plan which is already stale fails with nothing done.
 * The object can still change after this read. What protects it then is the uid in each write, which the server checks.
 */
async function recheck(caller: Caller, { target, approved, readAs }: Planned): Promise<Pin | undefined> {
  if (!readAs) return undefined;
  const { namespace, name } = target;
  // Only the metadata, since a CRD can be a megabyte and has rarely changed.
  const request = { kind: readAs, namespace, name, metadataOnly: true, signal: signalOf(caller) };
  const now = await readObject(caller.connection, request);
  if (!approved) {
    if (now) throw appeared(caller, target, now.metadata.uid);
    return undefined;
  }
  const expected = referenceTo(approved.before.metadata);
  if (now?.metadata.uid !== expected.uid)
    throw mismatch(caller, target.kind, expected, 'install', now?.metadata.uid);
  const pin = new Pin(caller, readAs, approved.before);
  if (now.metadata.resourceVersion !== approved.before.metadata.resourceVersion) {
    refuseTerminating(await pin.read('install'));
    refuseNewRemovals(pin.object, target, approved, caller.fieldManager);
  }
  await approved.guard?.(pin.object);
  return new Pin(caller, target.kind, pin.object);
}

/** Just after a CRD has changed, the server may still refuse what only the new schema allows, so that is tried again. */
async function writePatiently(caller: Caller, planned: Planned, pin: Pin | undefined): Promise<Pin> {
  const patientUntil = performance.now() + (planned.followsCrd ? SCHEMA_LAG_MS : 0);
  for (let attempts = 1; ; attempts++) {
    try {
      return await write(caller, planned, pin);
    } catch (error) {
      if (!mayBeSchemaError(error) || performance.now() >= patientUntil) throw error;
      await caller.connection.sleep(backoffMs(attempts, 25, 500), signalOf(caller));
    }
  }
}

async function write(caller: Caller, planned: Planned, pin: Pin | undefined): Promise<Pin> {
  const { target, approved, followsCrd } = planned;
  if (pin && approved) {
    // The server works as hard on an apply that changes nothing as on any other, and most of all on a CRD's.
    if (isCrd(planned.step) && changesNothing(approved, pin.object)) return pin;
    await writeApproved(pin, target, approved, followsCrd);
    refuseTerminating(pin.object);
    return pin;
  }
  try {
    const created = await createObject(caller, target.kind, target.manifest, { toBeApplied: true });
    return new Pin(caller, target.kind, created);
  } catch (error) {
    const uid = isTaken(error) && (await liveUid(caller, target.kind, target).catch(() => undefined));
    throw uid ? appeared(caller, target, uid) : error;
  }
}

function appeared(caller: Caller, { kind, namespace, name }: Target, uid: string): Error {
  return mismatch(caller, kind, { namespace, name, uid: '' }, 'install', uid);
}

/**
 * Adds what was done to the error. A refusal was made for this call, so it is changed in place and keeps its class.
 * Any other error, such as an abort's reason, may be shared with other callers, and so is wrapped.
 */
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
