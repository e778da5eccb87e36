// What a manager needs from a cluster, read from its definitions.
import { allow, controllerGrants, CREATE, crdsOf, READ, type Grant } from '../../rbac/grants.ts';
import { planOf } from '../../controller/plan.ts';
import { kinds } from '../../model/kinds.ts';
import { DEFAULT_PORT, leaseName, placementOf, type ManagerOptions } from '../../manager/options.ts';
import { UNKNOWN } from './env.ts';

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

export function needsOf(options: ManagerOptions, site: Site): Needs {
  const { controllers, crds = [], sidecar = false, leaderElection, host, drainTimeoutMs } = options;
  const plans = controllers.map((controller) => planOf(controller, placementOf(options, site.namespace)));
  const grants = plans.flatMap(controllerGrants).map(widenUnknown);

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

  const written = plans.flatMap((plan) => plan.kinds.managed);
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

/** A name that was made from a variable we lack is not the one that will be used. */
function widenUnknown(grant: Grant): Grant {
  const unknown = [UNKNOWN, 'undefined'].some((part) => grant.name?.includes(part));
  return unknown ? { ...grant, name: undefined } : grant;
}
