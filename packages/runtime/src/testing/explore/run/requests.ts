import { field } from '../../../util/json.ts';
import type { Kind } from '../../../model/kind.ts';
import { isReview } from '../../../model/kinds.ts';
import type { KubeObject } from '../../../model/objects.ts';
import type { ProxiedRequest } from '../../proxy/request.ts';

export function isWrite(request: ProxiedRequest): boolean {
  return request.method !== 'GET' && !isDryRun(request) && !storesNothing(request);
}

function isDryRun({ query, body }: ProxiedRequest): boolean {
  return Boolean(query['dryRun'] || (field(body, 'dryRun') as unknown[] | undefined)?.length);
}

/** A review and a request for a token are POSTs, but leave the cluster as it was. */
function storesNothing(request: ProxiedRequest): boolean {
  return (
    isReview(kindOf(request)) || (request.resource === 'serviceaccounts' && request.subresource === 'token')
  );
}

/** A request that can only create: a POST, or Belay's apply with a resourceVersion that no object has. */
export function isCreate({ verb, subresource, body }: ProxiedRequest): boolean {
  if (verb === 'apply') return field(field(body, 'metadata'), 'resourceVersion') === '1';
  return verb === 'create' && !subresource;
}

export function succeeded({ status = 0 }: ProxiedRequest): boolean {
  return status >= 200 && status < 300;
}

/** The stored object in the reply. A Scale or a Status is none. */
export function storedBy(request: ProxiedRequest): KubeObject | undefined {
  const metadata = field(request.reply, 'metadata');
  const whole =
    field(metadata, 'uid') && field(metadata, 'resourceVersion') && request.subresource !== 'scale';
  return succeeded(request) && whole ? (request.reply as KubeObject) : undefined;
}

/** Enough of a kind to address the same objects. */
export function kindOf({ path, group, resource, namespace }: ProxiedRequest): Kind {
  const apiVersion = path
    .split('/')
    .slice(2, group ? 4 : 3)
    .join('/');
  return { apiVersion, kind: resource, plural: resource, namespaced: namespace !== '' };
}

export function addresses(request: ProxiedRequest, kind: Kind, { metadata }: KubeObject): boolean {
  return (
    request.resource === kind.plural &&
    request.group === (kind.apiVersion.includes('/') ? kind.apiVersion.split('/')[0] : '') &&
    request.namespace === (metadata.namespace ?? '') &&
    request.name === metadata.name
  );
}

/** Such as `patch deployments/shop/status`. */
export function inWords(request: ProxiedRequest, name = request.name): string {
  const verb = isCreate(request) ? 'create' : request.verb;
  const target = [request.resource, name, request.subresource].filter(Boolean).join('/');
  return `${verb} ${target || request.path}${isDryRun(request) ? ' (dry run)' : ''}`;
}

export function called({ kind, metadata }: KubeObject): string {
  return `${kind} ${metadata.name}`;
}
