import { hasStatus } from '../model/errors.ts';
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
