// The objects that run a manager. The printed manifests, the kustomize base and the Helm chart are all made from these.
import { rbacFor } from '../../rbac/roles.ts';
import type { Needs } from './needs.ts';
import { serviceParts } from './service.ts';
import { deployment, sidecarPatch, type Settings } from './workload.ts';

export interface Parts {
  readonly crds: readonly object[];
  readonly rbac: readonly object[];
  readonly workload: readonly object[];
  readonly webhooks: readonly object[];
}

export function partsOf(needs: Needs, settings: Settings, wants = (_part: keyof Parts) => true): Parts {
  return {
    crds: wants('crds') ? needs.crds : [],
    rbac: wants('rbac') ? rbacFor(needs.grants, settings) : [],
    workload: wants('workload')
      ? [(needs.sidecar ? sidecarPatch : deployment)(needs, settings), ...serviceParts(needs, settings)]
      : [],
    // These come last. Once a configuration exists, the writes that it matches can fail until a Pod serves its hooks.
    webhooks: (wants('webhooks') && needs.webhooks?.configurations) || [],
  };
}
