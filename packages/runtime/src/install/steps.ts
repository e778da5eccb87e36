// Works out what each target needs, with reads and dry runs only.
import { readLive, type Caller } from '../client/caller.ts';
import { createObject } from '../client/create.ts';
import type { Fields } from '../client/patches.ts';
import { Pin } from '../client/pin.ts';
import { ApiError, BelayError, hasStatus, isTaken } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import type { TakenField } from '../model/managed-fields.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';
import { isCrd, isNamespace, labelOf, type Target } from './bundle.ts';
import { changesBetween, fieldName } from './changes.ts';
import { mapConcurrently } from '../util/concurrently.ts';
import { narrowingsBetween, warningsAbout, type CrdNarrowing } from './crd-narrowing.ts';
import { isEstablished, type Crd } from './established.ts';
import { whatStandsInTheWay } from './in-the-way.ts';
import { estimate, kubectlAnd, preview, type Preview } from './preview.ts';
import { takeoverWarnings } from './takeover.ts';
import { viewOf, type View } from './view.ts';

export interface InstallStep extends ObjectName {
  readonly action: 'create' | 'update' | 'unchanged';
  readonly apiVersion: string;
  readonly kind: string;
  /** The incarnation that the step is approved for. Unset for a create. */
  readonly uid: string | undefined;
  /** The object now, and as it would be. For display: Secret values are hidden and bookkeeping is left out. */
  readonly before: View | undefined;
  readonly after: View;
  /** The fields that `before` has and `after` lacks, such as `'.data.debug'`. */
  readonly removes: readonly string[];
  /** The only fields that will be forced. */
  readonly takes: readonly TakenField[];
  /** The managers whose fields all become the installer's, so that those which the manifest lacks are removed. */
  readonly takesFieldsFrom: readonly string[];
  /** For a CRD, the changes that can harm existing objects or clients, with the objects that each affects. */
  readonly narrowings: readonly CrdNarrowing[];
  /** What a person should know before approving this step, and cannot see in its diff. */
  readonly warnings: readonly string[];
  /** Whether the server accepted a dry run. It cannot if the object needs an earlier step, such as its namespace. */
  readonly validated: boolean;
}

/** A step, with what is needed to carry it out. Unlike the step, this holds Secret values. */
export interface Planned {
  readonly step: InstallStep;
  readonly target: Target;
  /** Unset for a create. */
  readonly approved: Preview | undefined;
  /** The version in which the object can be read before any step is done. Unset if its kind is not served yet. */
  readonly readAs: Kind | undefined;
  /** Whether an earlier step makes or changes the CRD, so that the server may need a moment. */
  readonly followsCrd: boolean;
}

interface PlanOptions {
  readonly takeFieldsFrom?: readonly string[] | undefined;
  readonly onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** The steps that come before a target. They decide whether the server can dry-run it yet. */
interface Earlier {
  /** The steps for the bundle's Namespaces and CRDs. */
  readonly foundations: readonly Planned[];
  /** Whether an earlier object in the bundle is of a kind that admission looks up, such as a ServiceAccount. */
  readonly mayBeNeeded: boolean;
}

/** Admission looks these up, and refuses an object that names one which does not exist yet. */
const LOOKED_UP = /^(ServiceAccount|PriorityClass|RuntimeClass|LimitRange|(Cluster)?Role(Binding)?)$/;

export async function planSteps(
  caller: Caller,
  targets: readonly Target[],
  { takeFieldsFrom = [], onProgress }: PlanOptions = {},
): Promise<Planned[]> {
  const total = targets.length;
  let done = 0;
  async function plan(target: Target, earlier: Earlier): Promise<Planned> {
    const planned = await planStep(caller, target, earlier, takeFieldsFrom);
    done++;
    onProgress?.({ done, total });
    return planned;
  }
  onProgress?.({ done, total });

  // Whether the server can try an object depends on what happens to its Namespace and its CRD, so those go first.
  const isFoundation = ({ kind }: Target) => isNamespace(kind) || isCrd(kind);
  const foundations = await mapConcurrently(targets.filter(isFoundation), (target) =>
    plan(target, { foundations: [], mayBeNeeded: false }),
  );
  const rest = targets.filter((target) => !isFoundation(target));
  const firstLookedUp = rest.findIndex(({ kind }) => LOOKED_UP.test(kind.kind));
  const others = await mapConcurrently(rest, (target, index) =>
    plan(target, { foundations, mayBeNeeded: firstLookedUp >= 0 && index > firstLookedUp }),
  );
  return [...foundations, ...others];
}

export function refuseTerminating(object: KubeObject | undefined): void {
  if (!object?.metadata.deletionTimestamp) return;
  const label = labelOf(object.kind, object.metadata);
  throw new BelayError('BELAY_INSTALL', `${label} is being deleted. Install it again once it is gone.`);
}

/** How the server refuses an object that does not fit its CRD, or has none yet. An unknown field is a 500. */
export function mayBeSchemaError(error: unknown): boolean {
  return hasStatus(error, 400, 404, 422, 500);
}

async function planStep(
  caller: Caller,
  target: Target,
  { foundations, mayBeNeeded }: Earlier,
  takeFieldsFrom: readonly string[],
): Promise<Planned> {
  const { kind, namespace, manifest, definedBy } = target;
  const crd = foundations.find(({ step }) => isCrd(step) && step.name === definedBy);
  const home = foundations.find(({ step }) => isNamespace(step) && step.name === namespace);
  const readAs = crd ? servedVersion(kind, crd.approved?.before as Crd | undefined) : kind;
  const followsCrd = crd !== undefined && (crd.step.action !== 'unchanged' || !readAs);
  const canTry = readAs === kind && home?.step.action !== 'create';

  /** A refusal that an earlier step may cure does not fail the plan. It leaves the step unvalidated. */
  function unlessCurable(error: unknown): undefined {
    // A name that was taken since the read is for `apply` to refuse, like one that is taken later.
    if (isTaken(error) || (followsCrd && mayBeSchemaError(error))) return undefined;
    if (mayBeNeeded && hasStatus(error, 403, 404) && error.about?.kind !== 'namespaces') return undefined;
    if (error instanceof ApiError) error.message = `${target.origin}: ${error.message}`;
    throw error;
  }

  const live = readAs && (await readLive(caller, readAs, target));
  refuseTerminating(live);
  if (!live) {
    const tried =
      canTry &&
      (await createObject(caller, kind, manifest, { dryRun: true, toBeApplied: true }).catch(unlessCurable));
    return { step: createStep(target, Boolean(tried)), target, approved: undefined, readAs, followsCrd };
  }

  const pin = new Pin(caller, kind, live);
  const managers = kubectlAnd(takeFieldsFrom, caller.fieldManager);
  async function withAdvice(error: unknown): Promise<never> {
    if (hasStatus(error, 422))
      error.message = [error.message, ...(await whatStandsInTheWay(pin, manifest, managers))].join('\n');
    throw error;
  }
  const tried = canTry
    ? await preview(pin, manifest, managers).catch(unlessCurable).catch(withAdvice)
    : undefined;
  const approved = tried ?? estimate(pin.object, manifest, caller.fieldManager, managers);
  const narrowings = isCrd(kind) ? await narrowingsBetween(caller, approved.before, approved.after) : [];
  return { step: updateStep(target, approved, narrowings), target, approved, readAs, followsCrd };
}

function createStep(target: Target, validated: boolean): InstallStep {
  return {
    action: 'create',
    ...identityOf(target),
    uid: undefined,
    before: undefined,
    after: viewOf(target.manifest, 'new'),
    removes: [],
    takes: [],
    takesFieldsFrom: [],
    narrowings: [],
    warnings: [],
    validated,
  };
}

function updateStep(target: Target, approved: Preview, narrowings: CrdNarrowing[]): InstallStep {
  const { takes, takesFieldsFrom, validated } = approved;
  // A status that the manifest does not set is some controller's, and may change at any time.
  const shown = ({ status, ...rest }: Fields) => ('status' in target.manifest ? { ...rest, status } : rest);
  const [old, next] = [shown(approved.before), shown(approved.after)];
  const [before, after] = [viewOf(old, 'old', next), viewOf(next, 'new', old)];
  const changes = changesBetween(before, after);
  return {
    action: validated && changes.length === 0 && takesFieldsFrom.length === 0 ? 'unchanged' : 'update',
    ...identityOf(target),
    uid: approved.before.metadata.uid,
    before,
    after,
    removes: changes.filter(({ type }) => type === 'remove').map(({ path }) => fieldName(path)),
    takes,
    takesFieldsFrom,
    narrowings,
    warnings: [...warningsAbout(narrowings), ...takeoverWarnings(approved.before, takesFieldsFrom)],
    validated,
  };
}

function identityOf({ kind: { apiVersion, kind }, namespace, name }: Target) {
  return { apiVersion, kind, namespace, name };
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
