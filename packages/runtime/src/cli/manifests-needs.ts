// What a manager needs from a cluster, read from its definitions. Each grant mirrors a request that the runtime sends.
import type { Verb } from '../api/request.ts';
import type { Subset } from '../cache/informer.ts';
import type { Controller, Permission } from '../controller/contract.ts';
import { Finalizer } from '../controller/finalizer.ts';
import { namespacesOf, ownedBy, primarySubsets, secondarySubsets } from '../controller/subsets.ts';
import type { Placement } from '../controller/subsets.ts';
import { groupOf, kindId, type Kind } from '../core/kind.ts';
import { kinds } from '../core/kinds.ts';
import type { Resource } from '../core/resource.ts';
import { DEFAULT_PORT, leaseName, type ManagerOptions } from '../manager/options.ts';
import { UNKNOWN } from './manifests-env.ts';

/** One verb on one resource. An unset `namespace` or `name` stands for all of them. */
export interface Grant {
  readonly group: string;
  readonly resource: string;
  readonly verb: Verb;
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

export interface Site {
  /** Where the Pod runs. */
  readonly namespace: string;
  /** Whether a sidecar is told of its Pod, and may read it. */
  readonly pod: boolean;
}

/** Plain data, so that it can leave the process that ran the module. */
export interface Needs {
  readonly name: string;
  readonly sidecar: boolean;
  readonly elects: boolean;
  readonly host: string | undefined;
  readonly port: number;
  readonly drainTimeoutMs: number | undefined;
  readonly crds: readonly object[];
  readonly grants: readonly Grant[];
}

const READ: Verb[] = ['get', 'list', 'watch'];
/** A create is an apply, for which the server asks for both. */
const CREATE: Verb[] = ['create', 'patch'];

export function needsOf(options: ManagerOptions, site: Site): Needs {
  const { controllers, crds = [], shard, sidecar = false, leaderElection, host, drainTimeoutMs } = options;
  const placement = { namespace: sidecar ? site.namespace : undefined, shard };
  const grants = controllers.flatMap((controller) => controllerGrants(controller, placement));

  for (const crd of crdsOf(crds))
    grants.push(
      ...allow({ kind: kinds.CustomResourceDefinition, name: crd.metadata.name }, ['get', ...CREATE]),
    );
  if (leaderElection) {
    const namespace = (leaderElection === true ? undefined : leaderElection.namespace) ?? site.namespace;
    const leases = { kind: kinds.Lease, namespace };
    // A Lease is made by POST, which is authorized before its name is known.
    grants.push(
      ...allow(leases, ['create']),
      ...allow({ ...leases, name: leaseName(options) }, ['get', 'update']),
    );
  }
  if (sidecar && site.pod) grants.push(...allow({ kind: kinds.Pod, namespace: site.namespace }, READ));

  const written = controllers.flatMap((each) => [each.for, ...ownedBy(each).map(({ kind }) => kind)]);
  return {
    name: leaseName(options),
    sidecar,
    elects: Boolean(leaderElection),
    host,
    port: options.port ?? DEFAULT_PORT,
    drainTimeoutMs,
    crds: crdsOf([...written, ...crds]),
    grants,
  };
}

function controllerGrants(controller: Controller, placement: Placement): Grant[] {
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
  const secondary = (watched: typeof watches, verbs: Verb[]) =>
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
    ...secondary(owned, [...READ, ...CREATE, 'delete']),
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
function targetOf({ kind, namespace, fieldSelector = '' }: Subset): Subset {
  const name = /(?:^|,)metadata\.name==?([^,\\=]+)(?:,|$)/.exec(fieldSelector)?.[1];
  // A name that was made from a variable we lack is not the one that will be used.
  const known = name && !name.includes(UNKNOWN) && !name.includes('undefined');
  return { kind, namespace, ...(known && { name }) };
}

function allow({ kind, namespace, name }: Subset, verbs: readonly Verb[], subresource?: string): Grant[] {
  const resource = subresource ? `${kind.plural}/${subresource}` : kind.plural;
  return verbs.map((verb) => ({ group: groupOf(kind), resource, verb, namespace, name }));
}

function crdsOf(all: readonly Kind[]): Resource['crd'][] {
  const crds = all.flatMap((kind) => ('crd' in kind ? [(kind as Resource).crd] : []));
  return [...new Map(crds.map((crd) => [crd.metadata.name, crd])).values()];
}
