// The RBAC that a controller needs, read from its plan. Each grant mirrors a request that the runtime sends.
import type { RbacVerb } from '../api/request.ts';
import { nameSelectedBy, type WatchSpec } from '../cache/watch-spec.ts';
import type { ControllerPlan } from '../controller/plan.ts';
import type { Resource } from '../crd/resource.ts';
import { groupOf, kindId, type Kind } from '../model/kind.ts';
import { isReview, kinds } from '../model/kinds.ts';

type Target = Pick<WatchSpec, 'kind' | 'namespace' | 'name'>;

/** One verb on one resource. An unset `namespace` or `name` stands for all of them. */
export interface Grant {
  readonly group: string;
  readonly resource: string;
  readonly verb: RbacVerb;
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

/** Stands for the namespaces that a `namespaceSelector` selects. No namespace can have this name. */
export const SELECTED_NAMESPACES = '(selected)';

export const READ: RbacVerb[] = ['get', 'list', 'watch'];
/** Belay creates an object with a server-side apply, for which the server asks for both verbs. */
export const CREATE: RbacVerb[] = ['create', 'patch'];

export function controllerGrants(plan: ControllerPlan): Grant[] {
  const { definition, finalizer, selected, tracked, owned, watched, permissions } = plan;
  const hasStatusSubresource = crdsOf([definition.for])[0]?.spec.versions.some(
    (each) => each.subresources?.status,
  );
  const onEach = (specs: readonly WatchSpec[], verbs: RbacVerb[], subresource?: string) =>
    specs.flatMap((spec) => allow(targetOf(spec), verbs, subresource));
  const followsNamespaces = [...selected, ...watched.flatMap(({ specs }) => specs)].some(
    (spec) => spec.namespaceSelector,
  );
  return [
    ...(followsNamespaces ? allow({ kind: kinds.Namespace }, ['list', 'watch']) : []),
    ...onEach(selected, READ),
    // A tracking watch selects by label, so RBAC cannot limit it to the one name that `selected` may be limited to.
    ...(finalizer ? onEach([...selected, ...tracked], [...READ, 'update']) : []),
    ...(hasStatusSubresource ? onEach(selected, ['patch', 'update'], 'status') : []),
    // Children carry blockOwnerDeletion, which the OwnerReferencesPermissionEnforcement plugin checks this way.
    ...(owned.length > 0 ? onEach(selected, ['update'], 'finalizers') : []),
    ...onEach(owned, [...READ, ...CREATE, 'update', 'delete']),
    ...watched.flatMap(({ specs }) => onEach(specs, READ)),
    ...permissions.flatMap(permissionGrants),
  ];
}

function permissionGrants(permission: ControllerPlan['permissions'][number]): Grant[] {
  const { kind, verbs, subresource } = permission;
  const target = targetOf(permission);
  // A review is one POST, with no apply and nothing to read back.
  if (isReview(kind)) return allow(target, verbs);
  // A handle reads its object to tell a mismatch from other refusals, and to pin a log. `ctx.event` uses no handle.
  const writes = verbs.some((verb) => !READ.includes(verb)) && kindId(kind) !== kindId(kinds.Event);
  const rereads = writes || subresource === 'log';
  return [
    ...allow(target, verbs, subresource),
    ...(verbs.includes('create') && !subresource ? allow(target, CREATE) : []),
    ...(rereads ? allow(target, ['get']) : []),
  ];
}

export function targetOf({ kind, namespace, namespaceSelector, fieldSelector }: WatchSpec): Target {
  return {
    kind,
    namespace: namespaceSelector ? SELECTED_NAMESPACES : namespace,
    name: nameSelectedBy({ fieldSelector }),
  };
}

/** Whether `grant` allows all that `wanted` does. */
export function covers(grant: Grant, wanted: Grant): boolean {
  return (
    grant.group === wanted.group &&
    grant.resource === wanted.resource &&
    grant.verb === wanted.verb &&
    (grant.namespace ?? wanted.namespace) === wanted.namespace &&
    (grant.name ?? wanted.name) === wanted.name
  );
}

export function allow(
  { kind, namespace, name }: Target,
  verbs: readonly RbacVerb[],
  subresource?: string,
): Grant[] {
  const resource = subresource ? `${kind.plural}/${subresource}` : kind.plural;
  return verbs.map((verb) => ({ group: groupOf(kind), resource, verb, namespace, name }));
}

export function crdsOf(all: readonly Kind[]): Resource['crd'][] {
  const crds = all.flatMap((kind) => ('crd' in kind ? [(kind as Resource).crd] : []));
  return [...new Map(crds.map((crd) => [crd.metadata.name, crd])).values()];
}
