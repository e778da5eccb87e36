import type { RbacVerb } from '../../../api/request.ts';
import {
  allow,
  controllerGrants,
  covers,
  SELECTED_NAMESPACES,
  targetOf,
  type Grant,
} from '../../../rbac/grants.ts';
import { nameSelectedBy } from '../../../cache/watch-spec.ts';
import { planOf } from '../../../controller/plan.ts';
import type { ProxiedRequest } from '../../proxy/request.ts';
import { MANAGER_NAME } from '../run/process.ts';
import { isCreate } from '../run/requests.ts';
import type { Trial } from '../run/trial.ts';

/** Says what to add to `permissions`, if the RBAC from `belay manifests` would forbid anything done so far. */
export function lackingPermission({
  controllers,
  processes,
  namespace,
  pod,
  ledger,
}: Trial): string | undefined {
  const placement = { namespace: pod?.namespace };
  const grants = controllers
    .flatMap((controller) => controllerGrants(planOf(controller, placement)))
    // The role for selected namespaces is taken to be bound in each namespace of the run.
    .flatMap((grant) =>
      grant.namespace === SELECTED_NAMESPACES
        ? [grant, ...Array.from(ledger.namespaces, (each) => ({ ...grant, namespace: each }))]
        : grant,
    );
  // `belay manifests` lets every sidecar follow its Pod. The Lease in a failover is the explorer's doing.
  const isOwnPod = ({ resource, name, verb }: Grant) =>
    resource === 'pods' && pod !== undefined && name === pod.name && ['get', 'list', 'watch'].includes(verb);
  const lacking = processes
    .flatMap((process) => [
      ...process.proxy.requests
        .filter((request) => request.name !== MANAGER_NAME && !process.followsOthers(request))
        .flatMap(neededFor),
      // A run can be over before the watch behind a cached read has been requested.
      ...process.watched().flatMap((spec) => allow(targetOf(spec), ['watch'])),
    ])
    .filter((needed) => !isOwnPod(needed) && !grants.some((grant) => covers(grant, needed)));
  const [first] = lacking;
  if (!first) return undefined;

  const alike = lacking.filter(
    (each) => each.resource === first.resource && each.namespace === first.namespace,
  );
  const verbs = [...new Set(alike.map(({ verb }) => `'${verb}'`))].join(', ');
  const where =
    first.namespace === namespace || first.namespace === SELECTED_NAMESPACES
      ? "in the run's namespace"
      : first.namespace
        ? `in ${first.namespace}`
        : 'across the cluster';
  return `The RBAC from \`belay manifests\` would forbid some of the requests. Add ${verbs} on ${first.resource} ${where} to the controller's permissions.`;
}

function neededFor(request: ProxiedRequest): Grant[] {
  const { group, subresource, query } = request;
  // Anyone may read discovery, and ask what they may do.
  if (!request.resource || request.resource.startsWith('selfsubject')) return [];
  // The runtime opens a shared watch of metadata only if RBAC allows one, and does without it otherwise.
  if (request.headers.accept?.includes('PartialObjectMetadata')) return [];
  const resource = subresource ? `${request.resource}/${subresource}` : request.resource;
  const namespace = request.namespace || undefined;
  // A POST is authorized before its name is known.
  const nameless = request.verb === 'create' && !subresource;
  const name = nameless
    ? undefined
    : request.name || nameSelectedBy({ fieldSelector: query['fieldSelector'] });
  return verbsOf(request).map((verb) => ({ group, resource, verb, namespace, name }));
}

function verbsOf(request: ProxiedRequest): RbacVerb[] {
  if (request.verb === 'delete' && !request.name) return ['deletecollection'];
  const verb = request.verb === 'apply' ? 'patch' : request.verb;
  return isCreate(request) || request.status === 201 ? ['create', verb] : [verb];
}
