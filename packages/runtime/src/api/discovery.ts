import { hasStatus } from '../model/errors.ts';
import { groupOf, type Kind } from '../model/kind.ts';
import type { Connection } from './connection.ts';
import { decode } from './objects.ts';
import type { ApiRequest } from './request.ts';

export interface ServedResource {
  /** The plural, or `plural/subresource`. */
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
  readonly verbs?: readonly string[];
}

/** What the server serves in one group and version right now. */
export async function servedResources(
  connection: Connection,
  apiVersion: string,
  signal?: AbortSignal,
): Promise<ServedResource[]> {
  const kind = { apiVersion, kind: `the resources of ${apiVersion}`, plural: '', namespaced: false };
  const request: ApiRequest = { verb: 'list', kind, signal };
  try {
    return (decode(request, await connection.send(request))['resources'] ?? []) as ServedResource[];
  } catch (error) {
    if (hasStatus(error, 404)) return [];
    throw error;
  }
}

/** Whether the kind's objects can be reached in some version, be it ours or another. */
export async function servesAnyVersion(
  connection: Connection,
  kind: Kind,
  signal: AbortSignal,
): Promise<boolean> {
  const request: ApiRequest = { verb: 'get', kind, path: `/apis/${groupOf(kind)}`, signal };
  try {
    const versions = (decode(request, await connection.send(request))['versions'] ?? []) as {
      groupVersion: string;
    }[];
    const served = await Promise.all(
      versions.map(({ groupVersion }) => servedResources(connection, groupVersion, signal)),
    );
    return served.flat().some(({ name }) => name === kind.plural);
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

const minorVersions = new WeakMap<Connection, number>();

/** Such as 34 for Kubernetes 1.34. It is asked once for each connection. If the server will not say, it counts as old. */
export async function serverMinorVersion(connection: Connection, signal?: AbortSignal): Promise<number> {
  const known = minorVersions.get(connection);
  if (known !== undefined) return known;
  const kind = { apiVersion: '', kind: "the server's version", plural: '', namespaced: false };
  const request: ApiRequest = { verb: 'get', kind, path: '/version', signal };
  let minor = 0;
  try {
    // Some providers add a suffix, as in `34+`.
    minor = parseInt(String(decode(request, await connection.send(request))['minor'])) || 0;
  } catch (error) {
    if (!hasStatus(error, 403, 404)) throw error;
  }
  minorVersions.set(connection, minor);
  return minor;
}
