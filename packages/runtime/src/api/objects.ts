import { parse } from '../util/exact-json.ts';
import { deepFreeze } from '../util/json.ts';
import type { Kind } from '../model/kind.ts';
import { LAST_APPLIED, type Draft, type KubeObject } from '../model/objects.ts';
import { isRecord } from '../util/options.ts';
import type { Connection } from './connection.ts';
import { lineSplitter } from './http/lines.ts';
import { failedBy, NoReplyError } from './no-reply.ts';
import { fromStatus, isAbsent, type Status } from './refusal.ts';
import type { ApiRequest, RequestFields } from './request.ts';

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
    if (isRecord(value)) return value;
  } catch {
    // The parser's message quotes the text, which may be a Secret.
  }
  throw new NoReplyError(request, "the reply is not the API server's JSON; check what is in front of it");
}

/** Gives an object the one shape that it has everywhere: with its kind, with a uid, and frozen. */
export function toObject(request: ApiRequest, value: unknown): KubeObject {
  const object = value as Partial<Draft> | undefined;
  if (!object?.metadata?.uid)
    throw new NoReplyError(request, 'the reply holds no uid, so nothing can be pinned to it');
  const { apiVersion, kind } = request.kind;
  if (request.metadataOnly) {
    delete object.metadata.annotations?.[LAST_APPLIED];
    return deepFreeze({ apiVersion, kind, metadata: object.metadata });
  }
  object.apiVersion ??= apiVersion;
  object.kind ??= kind;
  return deepFreeze(object as Draft);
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

/** A consistent list, in pages sized to the objects. Resolves to its resourceVersion. */
export async function listObjects(
  connection: Connection,
  { kind, namespace, labelSelector, fieldSelector, metadataOnly }: Selection,
  signal: AbortSignal | undefined,
  onObject: (object: KubeObject) => void,
): Promise<string> {
  let limit = PAGE.first;
  let token: string | undefined;
  for (;;) {
    const query = { labelSelector, fieldSelector, limit, continue: token };
    const request: ApiRequest = { verb: 'list', kind, namespace, metadataOnly, query, signal };
    let text;
    try {
      text = await connection.send(request);
    } catch (error) {
      if (!failedBy(error, 'too-large') || limit === 1) throw error;
      limit = Math.ceil(limit / 10);
      continue;
    }
    const page = decode(request, text) as { items?: unknown[]; metadata?: Record<string, string> };
    if (page.items === undefined || !page.metadata)
      throw new NoReplyError(request, 'the reply is not a list');
    for (const item of page.items ?? []) onObject(toObject(request, item));
    token = page.metadata['continue'];
    if (!token) return page.metadata['resourceVersion'] ?? '';
    if (page.items?.length)
      limit = Math.min(PAGE.most, Math.ceil((PAGE.bytes * page.items.length) / text.length));
  }
}

/**
 * The server's present resourceVersion, from a list of one object. The label selector is left out, because the server
 * would scan the whole collection for an object that matches.
 */
export async function currentVersion(
  connection: Connection,
  { kind, namespace, fieldSelector }: Selection,
  signal: AbortSignal,
): Promise<string | undefined> {
  const request: ApiRequest = { verb: 'list', kind, namespace, query: { fieldSelector, limit: 1 }, signal };
  return (decode(request, await connection.send(request)) as Partial<Draft>).metadata?.resourceVersion;
}

export type WatchEvent =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED'; readonly object: KubeObject }
  | {
      readonly type: 'BOOKMARK';
      readonly object: { readonly metadata: { readonly resourceVersion: string } };
    };

export interface WatchOptions {
  readonly resourceVersion: string;
  /** The server ends the watch after this long, which proves that a quiet connection still works. */
  readonly timeoutSeconds: number;
  /** How long the server may be late in answering, or in ending the watch. */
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
    timeoutMs: graceMs,
  };
  const onLine = (line: string) => {
    const { type, object } = decode(request, line);
    if (type === 'ERROR') throw fromStatus(request, object as Status);
    if (type === 'BOOKMARK') onEvent({ type, object } as WatchEvent);
    else if (type === 'ADDED' || type === 'MODIFIED' || type === 'DELETED') {
      onEvent({ type, object: toObject(request, object) });
    } else throw new NoReplyError(request, 'the reply is not a watch event');
  };
  const onData = lineSplitter(MAX_LINE_BYTES, onLine, (why) => new NoReplyError(request, why, 'too-large'));
  await connection.send(request, { idleMs: timeoutSeconds * 1000 + graceMs, onOpen, onData });
}
