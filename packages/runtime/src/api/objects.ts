import { parse } from '../util/exact-json.ts';
import { deepFreeze, field } from '../util/json.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import { LAST_APPLIED, type Draft, type KubeObject, type ObjectName } from '../model/objects.ts';
import * as is from '../util/options.ts';
import type { Connection } from './connection.ts';
import { lineSplitter } from './http/lines.ts';
import { failedBy, NoReplyError } from './no-reply.ts';
import { fromStatus, isAbsent, type Status } from './refusal.ts';
import { isRead, type ApiRequest, type RequestFields } from './request.ts';

/** etcd stores at most 1.5 MiB by default, and JSON can spell a byte in six. */
const MAX_LINE_BYTES = 32 * 2 ** 20;
const PAGE = { first: 100, most: 500, bytes: 2 ** 20 };

export interface Selection {
  readonly kind: Kind;
  readonly namespace?: string | undefined;
  readonly labelSelector?: string | undefined;
  readonly fieldSelector?: string | undefined;
  readonly metadataOnly?: boolean | undefined;
}

export function decode(request: ApiRequest, text: string): Record<string, unknown> {
  try {
    const value = parse(text);
    if (is.isRecord(value)) return value;
  } catch {
    // The parser's message quotes the text, which may be a Secret.
  }
  throw new NoReplyError(request, "the reply is not the API server's JSON; check what is in front of it");
}

/** Gives an object the one shape that it has everywhere: with its kind, with a uid, and frozen. */
export function toObject(request: ApiRequest, value: unknown): KubeObject {
  const object = value as Partial<Draft> | undefined;
  if (typeof object?.metadata?.uid !== 'string' || !object.metadata.uid) {
    const advice = isRead(request) ? '. To read a kind without uids, use client.listRaw' : '';
    throw new NoReplyError(request, `the reply holds no uid, so nothing can be pinned to it${advice}`);
  }
  const { apiVersion, kind } = request.kind;
  if (request.metadataOnly) {
    delete object.metadata.annotations?.[LAST_APPLIED];
    return deepFreeze({ apiVersion, kind, metadata: object.metadata });
  }
  object.apiVersion ??= apiVersion;
  object.kind ??= kind;
  return deepFreeze(object as Draft);
}

/** As `toObject`, for a kind that may have no uids. */
export function toRawObject({ kind: { apiVersion, kind } }: ApiRequest, value: unknown): KubeObject {
  return deepFreeze({ apiVersion, kind, ...(value as object) } as Draft);
}

export async function sendForObject(connection: Connection, request: ApiRequest): Promise<KubeObject> {
  return toObject(request, decode(request, await connection.send(request)));
}

/** Whatever has the name now, if anything. */
export async function readObject(
  connection: Connection,
  target: RequestFields,
): Promise<KubeObject | undefined> {
  try {
    return await sendForObject(connection, { ...target, verb: 'get' });
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

export interface Listed<T> {
  readonly version: string;
  readonly items: T[];
}

/**
 * A consistent list, in pages sized to the objects. It keeps what `pick` returns for each object, unless that is
 * `undefined`, so that a page can be collected before the next one arrives. It stops once it has kept `atMost`.
 */
export async function listObjects<T>(
  connection: Connection,
  { kind, namespace, labelSelector, fieldSelector, metadataOnly }: Selection,
  signal: AbortSignal | undefined,
  pick: (object: KubeObject) => T | undefined,
  { atMost = Infinity, read = toObject }: { atMost?: number | undefined; read?: typeof toObject } = {},
): Promise<Listed<T>> {
  let items: T[] = [];
  let limit: number | undefined = PAGE.first;
  let token: string | undefined;
  for (let expiries = 0; ;) {
    const pageSize = limit && Math.min(limit, atMost - items.length);
    const query = { labelSelector, fieldSelector, limit: pageSize, continue: token };
    const request: ApiRequest = { verb: 'list', kind, namespace, metadataOnly, query, signal };
    let text;
    try {
      text = await connection.send(request);
    } catch (error) {
      if (token && limit && hasStatus(error, 410)) {
        // etcd has dropped the version that the pages are from. If that happens twice, paging is too slow to ever finish.
        [items, token, limit] = [[], undefined, ++expiries > 1 ? undefined : PAGE.first];
      } else if (limit && limit > 1 && failedBy(error, 'too-large')) limit = Math.ceil(limit / 10);
      else throw error;
      continue;
    }
    const page = toPage(request, text);
    for (const item of page.items) {
      // An aggregated server may ignore the limit.
      if (items.length === atMost) break;
      const picked = pick(read(request, item));
      if (picked !== undefined) items.push(picked);
    }
    token = page.metadata['continue'];
    if (!token || items.length === atMost) return { version: page.metadata['resourceVersion'] ?? '', items };
    if (limit && page.items.length)
      limit = Math.min(PAGE.most, Math.ceil((PAGE.bytes * page.items.length) / text.length));
  }
}

/**
 * One object exactly as it was at that resourceVersion, which a GET cannot ask for. Resolves to `undefined` if the
 * server cannot say, as when etcd has compacted that version away.
 */
export async function readObjectAt(
  connection: Connection,
  kind: Kind,
  { namespace, name }: ObjectName,
  resourceVersion: string,
  signal: AbortSignal,
): Promise<KubeObject | undefined> {
  const query = { fieldSelector: selectName(name), resourceVersion, resourceVersionMatch: 'Exact' };
  const request: ApiRequest = { verb: 'list', kind, namespace, query, signal };
  try {
    const [item] = toPage(request, await connection.send(request)).items;
    return item === undefined ? undefined : toObject(request, item);
  } catch (error) {
    if (error instanceof ApiError) return undefined;
    throw error;
  }
}

/** The field selector for one name. */
export function selectName(name: string): string {
  return `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
}

function toPage(request: ApiRequest, text: string): { items: unknown[]; metadata: Record<string, string> } {
  const { items, metadata } = decode(request, text);
  if ((items !== null && !Array.isArray(items)) || !is.isRecord(metadata))
    throw new NoReplyError(request, 'the reply is not a list');
  return { items: items ?? [], metadata: metadata as Record<string, string> };
}

/**
 * The server's present resourceVersion, from a list of one object. The label selector is left out, because the server
 * would scan the whole collection for an object that matches.
 */
export async function currentVersion(
  connection: Connection,
  { kind, namespace, fieldSelector, metadataOnly }: Selection,
  signal: AbortSignal,
): Promise<string | undefined> {
  const request: ApiRequest = {
    verb: 'list',
    kind,
    namespace,
    metadataOnly,
    query: { fieldSelector, limit: 1 },
    signal,
  };
  return (decode(request, await connection.send(request)) as Partial<Draft>).metadata?.resourceVersion;
}

export type WatchEvent =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED'; readonly object: KubeObject }
  | {
      readonly type: 'BOOKMARK';
      readonly object: { readonly metadata: { readonly resourceVersion: string } };
    };

interface WatchOptions {
  readonly resourceVersion: string;
  /** The server ends the watch after this long, which proves that a quiet connection still works. */
  readonly timeoutSeconds: number;
  /** How long the server may be late in ending the watch. Opening it has the deadline of any other request. */
  readonly graceMs: number;
  readonly signal: AbortSignal;
  onOpen(this: void): void;
  onEvent(this: void, event: WatchEvent): void;
}

/** One watch request. Resolves when the server ends it, and rejects on anything else, an ERROR event included. */
export async function watchObjects(
  connection: Connection,
  { kind, namespace, labelSelector, fieldSelector, metadataOnly }: Selection,
  { resourceVersion, timeoutSeconds, graceMs, signal, onOpen, onEvent }: WatchOptions,
): Promise<void> {
  const query = {
    watch: true,
    allowWatchBookmarks: true,
    labelSelector,
    fieldSelector,
    resourceVersion,
    timeoutSeconds,
  };
  const request: ApiRequest = {
    verb: 'watch',
    kind,
    namespace,
    metadataOnly,
    query,
    signal,
    urgent: true,
  };
  const onLine = (line: string) => {
    const { type, object } = decode(request, line);
    if (type === 'ERROR' && is.isRecord(object)) throw fromStatus(request, object as Status);
    // The watch resumes from the last event's version, so an event without one must not get through.
    const hasVersion = is.text.test(field(field(object, 'metadata'), 'resourceVersion'));
    if (hasVersion && type === 'BOOKMARK') onEvent({ type, object } as WatchEvent);
    else if (hasVersion && (type === 'ADDED' || type === 'MODIFIED' || type === 'DELETED'))
      onEvent({ type, object: toObject(request, object) });
    else throw new NoReplyError(request, 'the reply is not a watch event');
  };
  const onData = lineSplitter(MAX_LINE_BYTES, onLine, (why) => new NoReplyError(request, why, 'too-large'));
  await connection.send(request, { idleMs: timeoutSeconds * 1000 + graceMs, onOpen, onData });
}
