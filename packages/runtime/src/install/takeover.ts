// Whose fields an install takes over. They become its own, so that the apply removes those that the manifest lacks.
import { hasFieldsOf, updatersOfAnnotation } from '../model/managed-fields.ts';
import { LAST_APPLIED, type KubeObject } from '../model/objects.ts';

/** `kubectl apply --server-side` applies as the first by default, and keeps the last-applied annotation as the second. */
const SERVER_SIDE = ['kubectl', 'kubectl-last-applied'];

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
  const serverSide = (object.metadata.managedFields ?? []).flatMap(({ manager = '', operation }) =>
    operation === 'Apply' && SERVER_SIDE.includes(manager) ? [manager] : [],
  );
  const managers = new Set([...updatersOfAnnotation(object, LAST_APPLIED), ...serverSide, ...asked]);
  return [...managers].filter((manager) => hasFieldsOf(object, { fieldManager, from: [manager] }));
}

/** A manager's fields are recorded in the API version that it wrote, and only the server can convert their paths. */
export function takeoverWarnings(object: KubeObject, managers: readonly string[]): string[] {
  return (object.metadata.managedFields ?? [])
    .filter(({ manager = '', subresource }) => managers.includes(manager) && !subresource)
    .filter(({ apiVersion }) => apiVersion !== object.apiVersion)
    .map(
      ({ manager, apiVersion }) =>
        `"${manager}" wrote this as ${apiVersion}. Its fields that the manifest lacks are removed, ` +
        `but the diff misses those that have another path in ${object.apiVersion}.`,
    );
}
