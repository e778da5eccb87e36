// What the installer says of a CRD that narrows, and when it refuses to apply one.
import type { Caller } from '../client/caller.ts';
import { titleOf, type CrdEffect } from '../crd/change/contract.ts';
import { BelayError } from '../model/errors.ts';
import { keyOf, type KubeObject, type Reference } from '../model/objects.ts';
import { sameJson } from '../util/json.ts';
import type { Crd } from './established.ts';

/** A change of a CRD that can harm existing objects or clients, and the live objects that it affects. */
export interface CrdNarrowing {
  /** The version whose schema changes. Unset for a change of the whole CRD. */
  readonly version: string | undefined;
  /** Such as `'.spec.ports[].name'`, in which `*` stands for the keys of a map; or a word, such as `'conversion'`. */
  readonly path: string;
  /** The rest of a sentence that starts with the path, such as `'is removed'`. */
  readonly description: string;
  readonly effect: CrdEffect;
  readonly objects: readonly Reference[];
  /** Set if `objects` is not certain, and says why: they could not be listed, or only the server could judge them. */
  readonly caveat: string | undefined;
  /** Whether applying it needs `allowDataLoss`. */
  readonly losesData: boolean;
}

const MAX_NAMED = 10;
const FATES: Record<CrdEffect, [one: string, several: string, possible: string]> = {
  'data-lost': ['loses data', 'lose data', 'may lose data'],
  'value-changed': ['reads differently', 'read differently', 'may read differently'],
  'value-added': ['gets that value', 'get that value', 'may get that value'],
  invalid: ['becomes invalid', 'become invalid', 'may become invalid'],
  'clients-break': ['', '', ''],
};

/** Only a plan that changes a CRD loads the comparison. */
export async function narrowingsBetween(caller: Caller, live: KubeObject, next: KubeObject) {
  if (sameJson((live as Crd).spec, (next as Crd).spec)) return [];
  const { findNarrowings } = await import('./crd-impact.ts');
  return findNarrowings(caller, live as Crd, next as Crd);
}

/** A line for each narrowing that affects, or may affect, an object or a client. */
export function warningsAbout(narrowings: readonly CrdNarrowing[]): string[] {
  return narrowings.flatMap((narrowing) => {
    const { effect, objects, caveat } = narrowing;
    const title = titleOf(narrowing);
    const [one, several, possible] = FATES[effect];
    if (effect === 'clients-break') return `${title}: existing clients may break`;
    if (objects.length === 0)
      return caveat ? `${title}: objects ${possible}; unchecked, because ${caveat}` : [];

    const count = objects.length === 1 ? '1 object' : `${objects.length} objects`;
    const fate = caveat ? `${possible} (${caveat})` : objects.length === 1 ? one : several;
    const names = objects.slice(0, MAX_NAMED).map((object) => keyOf(object));
    if (objects.length > MAX_NAMED) names.push(`and ${objects.length - MAX_NAMED} more`);
    return `${title}: ${count} ${fate}: ${names.join(', ')}`;
  });
}

/** Throws if the narrowings of this CRD would lose data. */
export function refuseDataLoss(crd: string, narrowings: readonly CrdNarrowing[]): void {
  const fix =
    'Keep what is removed in the schema, or correct the objects first. To accept the loss, add --allow-data-loss ' +
    '(from code, allowDataLoss).';
  refuseAny(crd, narrowings, 'that would lose data', fix);
}

/**
 * Returns a check of the CRD as it is just before its write. Objects, and the CRD too, may have changed since the plan:
 *   1. The plan removes `.spec.policy`, which no object sets, and a person approves it.
 *   2. Someone sets `policy: Retain`.
 *   3. The CRD is applied, and the value is pruned. Nobody was shown that.
 * So the objects are listed again, and only those losses pass that the plan showed and `isAllowed` accepts.
 */
export function dataLossGuard(
  caller: Caller,
  planned: readonly CrdNarrowing[],
  next: KubeObject,
  isAllowed: boolean,
): (live: KubeObject) => Promise<void> {
  const { name } = next.metadata;
  const shown = new Map(planned.map((narrowing) => [`${titleOf(narrowing)} ${narrowing.effect}`, narrowing]));
  let checkedGeneration: number | undefined;

  return async (live) => {
    if (!isAllowed) refuseDataLoss(name, planned);
    if (live.metadata.generation === checkedGeneration) return;
    const unseen = (await narrowingsBetween(caller, live, next)).flatMap((now) => {
      const earlier = shown.get(`${titleOf(now)} ${now.effect}`);
      if (!earlier?.losesData) return now;
      // A plan that could list no objects has said that any of them may lose data.
      if (earlier.objects.length === 0) return [];
      const known = new Set(earlier.objects.map(({ uid }) => uid));
      const objects = now.objects.filter(({ uid }) => !known.has(uid));
      return objects.length > 0 || now.objects.length === 0 ? { ...now, objects } : [];
    });
    refuseAny(name, unseen, 'that would now lose data which the plan did not show', '');
    checkedGeneration = live.metadata.generation;
  };
}

function refuseAny(crd: string, narrowings: readonly CrdNarrowing[], why: string, fix: string): void {
  const losses = warningsAbout(narrowings.filter(({ losesData }) => losesData));
  if (losses.length === 0) return;
  const listed = [...losses.slice(0, MAX_NAMED), ...(losses.length > MAX_NAMED ? ['and more'] : [])].join(
    '; ',
  );
  const message = `Refused to install CustomResourceDefinition ${crd}: ${why}. ${listed}. ${fix}`;
  throw new BelayError('BELAY_INSTALL', message.trimEnd());
}
