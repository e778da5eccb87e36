// Whose fields an install takes over. They become its own, so that the apply removes those that the manifest lacks.
import { hasFieldsOf, managersOf } from '../model/managed-fields.ts';
import { LAST_APPLIED, type KubeObject } from '../model/objects.ts';

/** The manager of `kubectl apply --server-side`, unless it is given another. */
const KUBECTL = 'kubectl';

/**
 * The managers among `asked` that own something, and those whose fields `kubectl apply --server-side` would treat as its
 * own. That is its own earlier applies, and whoever wrote the last-applied annotation: `kubectl apply` under any
 * `--field-manager`, or `kubectl create --save-config`. What `kubectl edit`, `patch` or `scale` set is not among them.
 */
export function managersToTakeOver(
  object: KubeObject,
  fieldManager: string,
  asked: readonly string[],
): string[] {
  const managers = new Set([...managersOf(object, ['metadata', 'annotations', LAST_APPLIED]), ...asked]);
  const entries = object.metadata.managedFields ?? [];
  if (entries.some(({ manager, operation }) => manager === KUBECTL && operation === 'Apply'))
    managers.add(KUBECTL);
  return [...managers].filter((manager) => hasFieldsOf(object, { fieldManager, from: [manager] }));
}
