// The RBAC that a controller needs, read from its definition. Each grant mirrors a request that the runtime sends.
import type { RbacVerb } from '../api/request.ts';
import type { Subset } from '../cache/informer.ts';
import { groupOf, kindId, type Kind } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import type { Resource } from '../crd/resource.ts';
import type { Controller, Permission } from '../controller/contract.ts';
import { Finalizer } from '../controller/finalizer.ts';
import {
  namespacesOf,
  ownedBy,
  primarySubsets,
  secondarySubsets,
  type Placement,
} from '../controller/subsets.ts';

/** One verb on one resource. An unset `namespace` or `name` stands for all of them. */
export interface Grant {
  readonly group: string;
  readonly resource: string;
  readonly verb: RbacVerb;
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

export const READ: RbacVerb[] = ['get', 'list', 'watch'];
/** A create is an apply, for which the server asks for both. */
export const CREATE: RbacVerb[] = ['create', 'patch'];

export function controllerGrants(controller: Controller, placement: Placement): Grant[] {
  const { finalizer, watches = [], permissions = [] } = controller;
  const owned = ownedBy(controller);
  const hasStatus = crdsOf([controller.for])[0]?.spec.versions.some((each) => each.subresources?.status);

  const primary = primarySubsets(controller, placement).flatMap((subset) => {
    const target = targetOf(subset);
    const tracked = finalizer && new Finalizer(finalizer, subset, placement.shard?.name).tracked(subset);
    return [
      ...allow(target, READ),
      // The watch for objects that have left the selector cannot be limited to a name.
      ...(finalizer ? allow(tracked || target, [...READ, 'update']) : []),
      ...(hasStatus ? allow(target, ['patch', 'update'], 'status') : []),
      // Children carry blockOwnerDeletion, which the OwnerReferencesPermissionEnforcement plugin checks this way.
      ...(owned.length > 0 ? allow(target, ['update'], 'finalizers') : []),
    ];
  });
  const secondary = (watched: typeof watches, verbs: RbacVerb[]) =>
    watched
      .flatMap((each) => secondarySubsets(each, controller, placement))
      .flatMap((subset) => allow(targetOf(subset), verbs));
  const declared = permissions.flatMap((permission) =>
    namespacesOf(permission.kind, permission.namespace, controller.namespace, placement.namespace).flatMap(
      (namespace) => permissionGrants(permission, namespace),
    ),
  );
  return [
    ...primary,
    ...secondary(owned, [...READ, ...CREATE, 'update', 'delete']),
    ...secondary(watches, READ),
    ...declared,
  ];
}

function permissionGrants({ kind, verbs, subresource }: Permission, namespace: string | undefined): Grant[] {
  const target = { kind, namespace };
  // A handle tells a mismatch from other refusals by reading the object. `ctx.event` uses no handle.
  const rereads = verbs.some((verb) => !READ.includes(verb)) && kindId(kind) !== kindId(kinds.Event);
  return [
    ...allow(target, verbs, subresource),
    ...(verbs.includes('create') && !subresource ? allow(target, CREATE) : []),
    ...(rereads ? allow(target, ['get']) : []),
  ];
}

/** RBAC can limit a list or a watch to one name, provided that the request selects that name. */
export function selectedName(fieldSelector = ''): string | undefined {
  return /(?:^|,)metadata\.name==?([^,\\=]+)(?:,|$)/.exec(fieldSelector)?.[1];
}

export function targetOf({ kind, namespace, fieldSelector }: Subset): Subset {
  return { kind, namespace, name: selectedName(fieldSelector) };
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
  { kind, namespace, name }: Subset,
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
