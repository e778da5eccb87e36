// What a manager needs from a cluster, read from its definitions.
import { planOf, type ControllerPlan } from '../../controller/plan.ts';
import type { Resource } from '../../crd/resource.ts';
import { groupResourceOf } from '../../model/kind.ts';
import {
  checkOneCrdEach,
  DEFAULT_PORT,
  electionOf,
  electionTimings,
  leaseName,
  placementOf,
  type ManagerOptions,
} from '../../manager/options.ts';
import { controllerGrants, crdsOf, type Grant } from '../../rbac/grants.ts';
import { managerGrants } from '../../rbac/manager.ts';
import { webhookGrants } from '../../rbac/webhooks.ts';
import { UNKNOWN } from './env.ts';
import { webhookNeeds, webhookServerOf, type WebhookNeeds } from './webhooks.ts';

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
  /** Whether several replicas may run at once: they elect a leader, or only serve webhooks. */
  readonly replicates: boolean;
  readonly host: string | undefined;
  readonly port: number;
  readonly drainTimeoutMs: number | undefined;
  readonly crds: readonly Resource['crd'][];
  /** The names of those CRDs that the manager itself creates and adds to. */
  readonly installs: readonly string[];
  readonly grants: readonly Grant[];
  readonly webhooks: WebhookNeeds | undefined;
}

export function needsOf(options: ManagerOptions, site: Site): Needs {
  const { controllers, crds = [], sidecar = false, leaderElection, host, drainTimeoutMs } = options;
  const plans = controllers.map((controller) => planOf(controller, placementOf(options, site.namespace)));
  plans.forEach(refuseEmptyName);
  if (leaderElection) electionTimings(electionOf(options));
  const grants = [...plans.flatMap(controllerGrants), ...managerGrants(options, site)];

  const server = webhookServerOf(options);
  const webhookSite = server?.site(options.name, site.namespace);
  if (server) grants.push(...webhookGrants(server, webhookSite!));
  const webhooks = server?.serves ? webhookNeeds(server, webhookSite!, site.namespace) : undefined;

  const written = plans.flatMap((plan) => plan.kinds.managed);
  // The manager installs what `crds` says, so that is the CRD of its kind, whichever version a controller uses.
  const given = new Set(crds.map(groupResourceOf));
  checkOneCrdEach('belay manifests', [
    ...written.filter((kind) => !given.has(groupResourceOf(kind))),
    ...crds,
  ]);
  const printed = [...written, ...crds, ...(server?.versioned.map(({ hub }) => hub) ?? [])];
  return {
    name: leaseName(options),
    sidecar,
    replicates: Boolean(leaderElection || (webhooks && controllers.length === 0)),
    host,
    port: options.port ?? DEFAULT_PORT,
    // After the drain, `onStop` gets the same time limit again.
    drainTimeoutMs: drainTimeoutMs && drainTimeoutMs * (options.onStop ? 2 : 1),
    crds: crdsOf(server?.withVersions(printed, options.name, site.namespace) ?? printed),
    installs: crdsOf(crds).map(({ metadata }) => metadata.name),
    grants: grants.map(widenUnknown),
    webhooks,
  };
}

/** A name made from the Pod's name or a secret variable is not known yet, and RBAC has no patterns: grant every name. */
function widenUnknown(grant: Grant): Grant {
  // Widening a namespace likewise would silently grant the whole cluster.
  if (grant.namespace?.includes(UNKNOWN))
    throw new Error(
      "A namespace is made from the Pod's name or a --secret-env variable, so no Role can be written for it. " +
        'Give that variable with --env NAME=VALUE.',
    );
  return grant.name?.includes(UNKNOWN) ? { ...grant, name: undefined } : grant;
}

/** Such a selector matches nothing, yet no rule can be limited to its name, so it would be granted every object. */
function refuseEmptyName({ definition, selected, owned, watched }: ControllerPlan): void {
  const specs = [...selected, ...owned, ...watched.flatMap((each) => each.specs)];
  const spec = specs.find(({ fieldSelector = '' }) => /(^|,)metadata\.name==?(,|$)/.test(fieldSelector));
  if (!spec) return;
  throw new Error(
    `The controller '${definition.name}' selects a ${spec.kind.kind} by an empty name. ` +
      'If the name comes from a variable, give it with --env NAME=VALUE.',
  );
}
