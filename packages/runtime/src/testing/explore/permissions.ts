import type { Verb } from '../../api/request.ts';
import type { Subset } from '../../cache/informer.ts';
import type { Controller } from '../../controller/contract.ts';
import {
  allow,
  controllerGrants,
  covers,
  CREATE,
  selectedName,
  targetOf,
  type Grant,
} from '../../controller/grants.ts';
import type { ProxiedRequest } from '../proxied-request.ts';
import { inWords, isCreate } from './requests.ts';

/** The RBAC that `belay manifests` would print. Each check says what to add to `permissions`, if anything. */
export class Permissions {
  readonly #grants: Grant[];

  constructor(controllers: readonly Controller[]) {
    this.#grants = controllers.flatMap((controller) => controllerGrants(controller, {}));
  }

  checkRequest(request: ProxiedRequest): string | undefined {
    const { group, subresource, query } = request;
    // Anyone may read discovery.
    if (!request.resource) return undefined;
    const resource = subresource ? `${request.resource}/${subresource}` : request.resource;
    const namespace = request.namespace || undefined;
    // A POST is authorized before its name is known.
    const nameless = request.verb === 'create' && !subresource;
    const name = nameless ? undefined : request.name || selectedName(query['fieldSelector']);
    const wanted = verbsOf(request).map((verb) => ({ group, resource, verb, namespace, name }));
    return this.#check(`"${inWords(request)}"`, wanted);
  }

  /** A run can be over before the watch behind a cached read has been requested. */
  checkWatches(subsets: readonly Subset[]): string | undefined {
    return this.#check(
      'The watch behind a cached read',
      subsets.flatMap((subset) => allow(targetOf(subset), ['watch'])),
    );
  }

  #check(what: string, wanted: readonly Grant[]): string | undefined {
    const lacking = wanted.find((each) => !this.#grants.some((grant) => covers(grant, each)));
    if (!lacking) return undefined;
    const where = lacking.namespace ? `in ${lacking.namespace}` : 'across the cluster';
    return (
      `${what} would be forbidden under the RBAC from \`belay manifests\`. ` +
      `Add '${lacking.verb}' on ${lacking.resource} ${where} to the controller's permissions.`
    );
  }
}

function verbsOf(request: ProxiedRequest): Verb[] {
  if (request.verb !== 'apply') return [request.verb];
  return isCreate(request) || request.status === 201 ? CREATE : ['patch'];
}
