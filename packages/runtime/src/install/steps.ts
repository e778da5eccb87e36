// Works out what each target needs, with reads and dry runs only.
import { ApiError, BelayError, hasStatus, isTaken } from '../model/errors.ts';
import { stringify } from '../util/exact-json.ts';
import { merged } from '../util/json.ts';
import type { Kind } from '../model/kind.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';
import { createObject } from '../client/create.ts';
import type { Fields } from '../client/patches.ts';
import { Pin } from '../client/pin.ts';
import { readLive, type Caller } from '../client/caller.ts';
import { appliedFields, droppedFields } from '../model/managed-fields.ts';
import { isCrd, isNamespace, labelOf, type Target } from './bundle.ts';
import { isEstablished, type Crd } from './established.ts';
import { preview, type Takeover } from './server-side.ts';
import { viewOf, withoutBookkeeping, type View } from './view.ts';

export interface InstallStep extends ObjectName {
  readonly action: 'create' | 'update' | 'unchanged';
  readonly apiVersion: string;
  readonly kind: string;
  /** The incarnation that the step is approved for. Unset for a create. */
  readonly uid: string | undefined;
  /** The object now, and as it would be. For display: Secret values are hidden and bookkeeping is left out. */
  readonly before: View | undefined;
  readonly after: View;
  /** The only fields that will be forced. */
  readonly takes: readonly Takeover[];
  /** Whether the server accepted a dry run. It cannot if the object needs an earlier step, such as its namespace. */
  readonly validated: boolean;
}

export interface Planned {
  readonly step: InstallStep;
  readonly target: Target;
  readonly live: KubeObject | undefined;
  /** The version in which the object can be read before any step is done. Unset if its kind is not served yet. */
  readonly readAs: Kind | undefined;
  /** Whether an earlier step makes or changes the CRD, so that the server may need a moment. */
  readonly followsCrd: boolean;
}

const CONCURRENCY = 8;
const PREVIEW_ATTEMPTS = 5;
/** Admission looks these up, and refuses an object that names one which does not exist yet. */
const LOOKED_UP = /^(ServiceAccount|PriorityClass|RuntimeClass|LimitRange|(Cluster)?Role(Binding)?)$/;

export async function planSteps(caller: Caller, targets: readonly Target[]): Promise<Planned[]> {
  const isFoundation = ({ kind }: Target) => isNamespace(kind) || isCrd(kind);
  const foundations = await inBatches(targets.filter(isFoundation), (target) =>
    plan(caller, target, [], false),
  );
  const rest = targets.filter((target) => !isFoundation(target));
  const firstLookedUp = rest.findIndex(({ kind }) => LOOKED_UP.test(kind.kind));
  const others = await inBatches(rest, (target) =>
    plan(caller, target, foundations, firstLookedUp >= 0 && rest.indexOf(target) > firstLookedUp),
  );
  return [...foundations, ...others];
}

/** Fails with the first item's error, in order, and leaves no request behind. */
export async function inBatches<T, R>(items: readonly T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += CONCURRENCY) {
    for (const result of await Promise.allSettled(items.slice(start, start + CONCURRENCY).map(map))) {
      if (result.status === 'rejected') throw result.reason;
      results.push(result.value);
    }
  }
  return results;
}

export function refuseTerminating(object: KubeObject | undefined): void {
  if (!object?.metadata.deletionTimestamp) return;
  const label = labelOf(object.kind, object.metadata);
  throw new BelayError('BELAY_INSTALL', `${label} is being deleted. Install it again once it is gone.`);
}

async function plan(
  caller: Caller,
  target: Target,
  foundations: readonly Planned[],
  mayNeedEarlier: boolean,
): Promise<Planned> {
  const { kind, namespace, name, manifest, definedBy } = target;
  const crd = foundations.find(({ step }) => isCrd(step) && step.name === definedBy);
  const home = foundations.find(({ step }) => isNamespace(step) && step.name === namespace);
  const readAs = crd ? servedVersion(kind, crd.live as Crd | undefined) : kind;
  const followsCrd = crd !== undefined && (crd.step.action !== 'unchanged' || !readAs);
  const excused = (error: unknown) => {
    // A name that was taken since the read is for `apply` to refuse, like one that is taken later.
    if (isTaken(error)) return undefined;
    if (followsCrd && hasStatus(error, 400, 404, 422, 500)) return undefined;
    if (mayNeedEarlier && hasStatus(error, 403, 404) && error.about?.kind !== 'namespaces') return undefined;
    if (error instanceof ApiError) error.message = `${target.origin}: ${error.message}`;
    throw error;
  };

  const found = readAs && (await readLive(caller, readAs, target));
  refuseTerminating(found);
  const canTry = readAs === kind && home?.step.action !== 'create';
  const identity = {
    apiVersion: kind.apiVersion,
    kind: kind.kind,
    namespace,
    name,
    uid: found?.metadata.uid,
  };
  if (!found) {
    const tried =
      canTry &&
      (await createObject(caller, kind, manifest, { dryRun: true, toBeApplied: true }).catch(excused));
    const views = { before: undefined, after: viewOf(manifest, 'new') };
    const step = { action: 'create', ...identity, ...views, takes: [], validated: Boolean(tried) } as const;
    return { step, target, live: undefined, readAs, followsCrd };
  }

  const pin = new Pin(caller, kind, found);
  const tried = canTry ? await steadyPreview(pin, target).catch(excused) : undefined;
  const before = comparable(pin.object, manifest);
  const after = comparable(tried?.after ?? estimate(pin, manifest), manifest);
  const step = {
    // As text, which tells apart big integers that round to one number. The server's key order is stable.
    action: tried && stringify(before) === stringify(after) ? 'unchanged' : 'update',
    ...identity,
    before: viewOf(before, 'old', after),
    after: viewOf(after, 'new', before),
    takes: tried?.takes ?? [],
    validated: tried !== undefined,
  } as const;
  return { step, target, live: pin.object, readAs, followsCrd };
}

/** What an apply would probably store, for when no dry run is possible. */
function estimate({ object, caller }: Pin, manifest: Fields): Fields {
  const dropped = droppedFields(appliedFields(object, caller.fieldManager), manifest);
  return merged(merged(object, dropped), manifest) as Fields;
}

/** A write between our read and our dry run would show in the diff as if it were ours. */
async function steadyPreview(pin: Pin, target: Target) {
  for (let attempts = 1; ; attempts++) {
    const result = await preview(pin, target);
    const isCurrent = () => result.after.metadata.resourceVersion === pin.object.metadata.resourceVersion;
    if (!isCurrent()) await pin.read('install');
    if (isCurrent() || attempts === PREVIEW_ATTEMPTS) return result;
  }
}

/** The bundle may add the very version that its objects use, and they may exist already in an older one. */
function servedVersion(kind: Kind, crd: Crd | undefined): Kind | undefined {
  if (!crd || !isEstablished(crd)) return undefined;
  const served = crd.spec.versions
    .filter(({ served }) => served)
    .map(({ name }) => `${crd.spec.group}/${name}`);
  if (served.includes(kind.apiVersion)) return kind;
  return served[0] ? { ...kind, apiVersion: served[0] } : undefined;
}

function comparable(object: Fields, manifest: Fields): Fields {
  const { status: _, ...withoutStatus } = object;
  return withoutBookkeeping('status' in manifest ? object : withoutStatus);
}
