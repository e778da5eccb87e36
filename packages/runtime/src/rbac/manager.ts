import { bucketLeaseNames, electionOf, leaseName, type ManagerOptions } from '../manager/options.ts';
import { kinds } from '../model/kinds.ts';
import { allow, CREATE, crdsOf, READ, type Grant } from './grants.ts';

/** What a manager needs for itself, in a Pod in `namespace`. `pod` says whether a sidecar follows that Pod. */
export function managerGrants(
  options: ManagerOptions,
  { namespace, pod }: { readonly namespace: string; readonly pod: boolean },
): Grant[] {
  return [
    ...crdsOf(options.crds ?? []).flatMap(({ metadata: { name } }) =>
      allow({ kind: kinds.CustomResourceDefinition, name }, ['get', ...CREATE]),
    ),
    ...(options.leaderElection ? leaseGrants(options, namespace) : []),
    ...(options.sidecar && pod ? allow({ kind: kinds.Pod, namespace }, READ) : []),
  ];
}

function leaseGrants(options: ManagerOptions, podNamespace: string): Grant[] {
  const { namespace = podNamespace, buckets } = electionOf(options);
  const leases = { kind: kinds.Lease, namespace };
  const own = leaseName(options);
  const names = [own, ...(buckets ? bucketLeaseNames(own, buckets) : [])];
  return [
    // A Lease is created by POST, whose URL has no name, so RBAC cannot limit `create` to one name.
    ...allow(leases, ['create']),
    ...names.flatMap((name) => allow({ ...leases, name }, ['get', 'update'])),
    ...(buckets ? allow({ ...leases, name: own }, ['patch']) : []),
  ];
}
