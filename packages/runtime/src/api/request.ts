import type { Kind } from '../model/kind.ts';
import type { ObjectName } from '../model/objects.ts';
import { show } from '../util/options.ts';

/** Belay never deletes a collection, but another client in a handler may. */
export const RBAC_VERBS = [
  'get',
  'list',
  'watch',
  'create',
  'update',
  'patch',
  'delete',
  'deletecollection',
] as const;
export type RbacVerb = (typeof RBAC_VERBS)[number];
export type WriteVerb = 'create' | 'update' | 'patch' | 'delete';
/** A review is sent as a POST, and RBAC calls it `create`, but it stores nothing. */
type Verb = 'get' | 'list' | 'watch' | 'review' | WriteVerb;

const contentTypes = {
  json: 'application/json',
  merge: 'application/merge-patch+json',
  jsonPatch: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  apply: 'application/apply-patch+yaml',
} as const;

export type PatchFormat = Exclude<keyof typeof contentTypes, 'json'>;

/** A write does not compile without a permit, so no code can send one and forget to ask whether it still may. */
export type ApiRequest = RequestFields &
  (
    | { readonly verb: Exclude<Verb, WriteVerb>; readonly permit?: undefined }
    | {
        readonly verb: WriteVerb;
        /** Asked just before each attempt leaves, after any waiting. It throws to stop the request. */
        readonly permit: { assertGranted(): void };
      }
  );

export interface RequestFields {
  /** What errors call it, if not by its verb. */
  readonly action?: string;
  /** With an empty plural, this addresses the discovery document of the group and version. */
  readonly kind: Kind;
  /** For what is no resource, such as `/version`. */
  readonly path?: string;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly subresource?: string | undefined;
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Asks for objects without anything but their metadata. */
  readonly metadataOnly?: boolean | undefined;
  readonly body?: string;
  readonly format?: PatchFormat | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly timeoutMs?: number;
  /** Neither rate-limited nor queued behind other requests, and not repeated when the server is busy. */
  readonly urgent?: boolean;
}

export const methods: Record<Verb, string> = {
  get: 'GET',
  list: 'GET',
  watch: 'GET',
  review: 'POST',
  create: 'POST',
  update: 'PUT',
  patch: 'PATCH',
  delete: 'DELETE',
};

/** Whether the request changes nothing, and so is safe to send again. */
export function isRead({ verb }: ApiRequest): boolean {
  return methods[verb] === 'GET' || verb === 'review';
}

export function pathOf(request: ApiRequest): string {
  if (request.path) return request.path;
  const { kind, namespace, name, subresource, verb, query } = request;
  let path = `${kind.apiVersion.includes('/') ? '/apis' : '/api'}/${kind.apiVersion}`;
  const collection = verb === 'list' || verb === 'watch';
  if (kind.namespaced && !(collection && namespace === undefined)) {
    path += `/namespaces/${segment(kind, 'namespace', namespace)}`;
  }
  if (kind.plural) path += `/${kind.plural}`;
  if (!collection && !(methods[verb] === 'POST' && !subresource)) path += `/${segment(kind, 'name', name)}`;
  if (subresource) path += `/${segment(kind, 'subresource', subresource)}`;

  let separator = '?';
  for (const key in query) {
    const value = query[key];
    if (value === undefined || value === '') continue;
    path += `${separator}${key}=${encodeURIComponent(value)}`;
    separator = '&';
  }
  return path;
}

export function mediaTypesOf({ verb, format, metadataOnly }: ApiRequest) {
  const accept = metadataOnly ? metadataType(verb === 'list' ? 'List' : '') : contentTypes.json;
  return { accept, contentType: contentTypes[format ?? 'json'] };
}

/** Plain JSON is the second choice, because an aggregated server may not know the metadata-only form. */
function metadataType(suffix: string): string {
  return `${contentTypes.json};as=PartialObjectMetadata${suffix};g=meta.k8s.io;v=v1,${contentTypes.json}`;
}

/** Throws what `pathOf` would throw for this object. */
export function checkName(kind: Kind, { namespace, name }: ObjectName): void {
  if (kind.namespaced) checked(kind, 'namespace', namespace);
  checked(kind, 'name', name);
}

function segment(kind: Kind, what: string, value: unknown): string {
  return encodeURIComponent(checked(kind, what, value));
}

/** An empty or dotted name would address the whole collection, or something else entirely. */
function checked(kind: Kind, what: string, value: unknown): string {
  if (value === undefined) throw new TypeError(`A ${kind.kind} needs a ${what}, and none was given.`);
  if (typeof value === 'string' && !value.isWellFormed())
    throw new TypeError(
      `${show(value)} cannot be a ${kind.kind}'s ${what}: it holds half a Unicode character.`,
    );
  if (typeof value === 'string' && !/^\.{0,2}$|[/%]/.test(value)) return value;
  throw new TypeError(
    `${show(value)} cannot be a ${kind.kind}'s ${what}: it may not be empty, '.' or '..', or hold '/' or '%'.`,
  );
}

export function describe({ verb, action = verb, kind, namespace, name, subresource }: ApiRequest): string {
  const where = kind.namespaced && namespace ? `${namespace}/` : '';
  const target = name ? ` ${where}${name}` : where && ` in ${namespace}`;
  return `${action} ${kind.kind}${target}${subresource ? ` (${subresource})` : ''}`;
}
