import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { parse as parseYaml } from 'yaml';

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'apply', 'delete'] as const;

/** One request through the fault proxy. A part that its path does not have is `''`. */
export interface ProxiedRequest {
  readonly method: string;
  /** Without the query. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  /** Without `authorization`, so that a failing test prints no token. */
  readonly headers: IncomingHttpHeaders;
  readonly verb: (typeof VERBS)[number];
  readonly group: string;
  /** The plural, such as `configmaps`. Empty for discovery and health checks. */
  readonly resource: string;
  readonly namespace: string;
  /** For a create, the name in the body. */
  readonly name: string;
  readonly subresource: string;
  /** Parsed if it is JSON or YAML, a Buffer if it is protobuf, and otherwise text. */
  readonly body: unknown;
  /** Whether it was sent on to the server. */
  forwarded: boolean;
  /** The server's answer, even if the caller never got it; failing that, an interceptor's. */
  status?: number;
  /** The body that goes with `status`, read like `body`. A stream is not recorded. */
  reply?: unknown;
}

const FIELDS = ['method', 'path', 'verb', 'group', 'resource', 'namespace', 'name', 'subresource'] as const;

/** Fields that must all be equal, or a predicate. `{}` matches every request. */
export type RequestMatch =
  Partial<Pick<ProxiedRequest, (typeof FIELDS)[number]>> | ((request: ProxiedRequest) => boolean);

export function matcher(match: RequestMatch): (request: ProxiedRequest) => boolean {
  if (typeof match === 'function') return match;
  // A misspelt match would otherwise inject no fault, and the test would pass for nothing.
  for (const key of Object.keys(match)) oneOf(FIELDS, key, 'field');
  if (match.verb !== undefined) oneOf(VERBS, match.verb, 'verb');
  return (request) => FIELDS.every((key) => match[key] === undefined || match[key] === request[key]);
}

function oneOf(known: readonly string[], value: string, what: string): void {
  if (known.includes(value)) return;
  throw new TypeError(`Cannot match the ${what} "${value}". Use ${known.join(', ')} or a predicate.`);
}

export function describeRequest(incoming: IncomingMessage, bytes: Buffer): ProxiedRequest {
  const { method = 'GET', url = '/' } = incoming;
  const { authorization, ...headers } = incoming.headers;
  const [path = '', ...search] = url.split('?');
  const query = Object.fromEntries(new URLSearchParams(search.join('?')));
  const body = readBody(bytes, headers['content-type']);
  const target = parsePath(path);

  let verb: ProxiedRequest['verb'] = 'get';
  if (method === 'POST') verb = 'create';
  else if (method === 'PUT') verb = 'update';
  else if (method === 'DELETE') verb = 'delete';
  else if (method === 'PATCH') verb = headers['content-type']?.includes('apply') ? 'apply' : 'patch';
  else if (target.resource && !target.name) verb = isTrue(query['watch']) ? 'watch' : 'list';

  if (verb === 'create') {
    target.name ||= (body as { metadata?: { name?: string } } | undefined)?.metadata?.name ?? '';
  }
  return { method, path, query, headers, verb, ...target, body, forwarded: false };
}

/** The API server takes any value but these two as true. */
function isTrue(value: string | undefined): boolean {
  return value !== undefined && value !== '0' && value.toLowerCase() !== 'false';
}

function parsePath(path: string) {
  const [root, ...rest] = path.split('/').filter(Boolean).map(decode);
  const group = root === 'apis' ? (rest.shift() ?? '') : '';
  const parts = root === 'api' || root === 'apis' ? rest.slice(1) : [];
  // /namespaces/x/status is part of the Namespace x, while /namespaces/x/pods is inside it.
  const inside = parts[0] === 'namespaces' && !['status', 'finalize'].includes(parts[2] ?? 'status');
  const [, namespace = ''] = inside ? parts.splice(0, 2) : [];
  const [resource = '', name = '', subresource = ''] = parts;
  return { group, resource, namespace, name, subresource };
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function readBody(bytes: Buffer, contentType = ''): unknown {
  if (bytes.length === 0) return undefined;
  if (contentType.includes('protobuf')) return bytes;
  const text = bytes.toString();
  try {
    if (contentType.includes('json')) return JSON.parse(text);
    if (contentType.includes('yaml')) return parseYaml(text, { logLevel: 'error' });
  } catch {
    // Malformed bodies are the server's to refuse.
  }
  return text;
}
