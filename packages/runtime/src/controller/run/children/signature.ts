// A field manager is named after its controller, so it tells which controller wrote a child. But controllers can be
// given one `fieldManager` between them, so a controller that was given one also signs its children with an annotation.
//
// Only a new child gets the signature from an apply. During a rolling update, a replica that does not sign applies the
// same manifest under the same manager, and that removes the signature. If our apply put it back, the two replicas
// would take turns without end. So an existing child is signed by a patch, whose field no apply removes.
import { pinned, type Fields } from '../../../client/patches.ts';
import { versionConflict } from '../../../client/pin.ts';
import { updatersOfAnnotation } from '../../../model/managed-fields.ts';
import { controllerOf, type KubeObject } from '../../../model/objects.ts';
import { stringify } from '../../../util/exact-json.ts';
import { valueAt, without, withValue } from '../../../util/json.ts';
import type { Reconcile } from '../reconcile.ts';
import type { Child } from './child.ts';

const SIGNATURE = 'belay.dev/controller';

export function signatureOf({ metadata }: KubeObject): string | undefined {
  return metadata.annotations?.[SIGNATURE];
}

function signs({ controller, caller }: Reconcile): boolean {
  return caller.fieldManager !== controller.name;
}

/** The manifest of a new child. Given the `live` child, the signature is only repeated, if an apply put it there. */
export function withSignature(reconcile: Reconcile, manifest: Fields, live?: KubeObject): Fields {
  const path = ['metadata', 'annotations', SIGNATURE];
  const isInApply = !live || (signatureOf(live) && updatersOfAnnotation(live, SIGNATURE).length === 0);
  if (signs(reconcile) && isInApply) return withValue(manifest, path, reconcile.controller.name) as Fields;
  // A manifest that copies its owner's annotations may have the signature of the owner's own controller.
  return valueAt(manifest, path) === undefined ? manifest : (without(manifest, [path]) as Fields);
}

/** Signs a child that was adopted, was written by a replica that does not sign, or bears the controller's earlier name. */
export async function sign({ pin, reconcile }: Child): Promise<void> {
  if (!signs(reconcile)) return;
  const { name } = reconcile.controller;
  await pin.write('apply', (live) => {
    const { deletionTimestamp, resourceVersion } = live.metadata;
    if (signatureOf(live) === name || deletionTimestamp || controllerOf(live)?.uid !== reconcile.uid)
      return undefined;
    const metadata = { annotations: { [SIGNATURE]: name }, resourceVersion };
    const body = stringify(pinned({ metadata }, pin.reference));
    return { write: { verb: 'patch', format: 'merge', body }, lostRace: versionConflict };
  });
}
