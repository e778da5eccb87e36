import { defineController, requeueAt, TerminalError } from '@belay/runtime';
import type { ControllerOptions, Kind, KubeObject } from '@belay/runtime';
import { parseDurationMs } from './duration.ts';

export const LABEL = 'expires';
export const TTL = 'example.com/ttl';

/** Deletes each labelled object once its TTL, counted from its creation, has run out. */
export function expiry(kind: Kind, namespace?: ControllerOptions['namespace']) {
  return defineController({
    name: `expiry-${kind.plural}`,
    for: kind,
    namespace: kind.namespaced ? namespace : undefined,
    labelSelector: LABEL,
    permissions: [{ kind, verbs: ['delete'] }],
    // Nothing else matters, so a malformed TTL is reported once, however busy its object is.
    filter: (object, previous) => !previous || ttlOf(object) !== ttlOf(previous),

    async reconcile(handle, ctx) {
      if (handle.object.metadata.deletionTimestamp) return;
      const deadline = deadlineOf(handle.object);
      if (deadline === Infinity) return;
      if (ctx.now < deadline) return requeueAt(deadline);

      // Not `delete`: the TTL may have been extended a moment ago.
      if (await handle.deleteIf((object) => deadlineOf(object) <= ctx.now))
        ctx.log.info('Deleted, as its TTL ran out');
    },
  });
}

const ttlOf = ({ metadata }: KubeObject) => metadata.annotations?.[TTL];

function deadlineOf(object: KubeObject): number {
  const ttl = ttlOf(object);
  if (ttl === undefined || object.metadata.labels?.[LABEL] === undefined) return Infinity;
  const ttlMs = parseDurationMs(ttl);
  if (ttlMs === undefined) {
    throw new TerminalError(
      `${TTL} must be a duration such as 90s, 15m or 1h30m, not ${JSON.stringify(ttl.slice(0, 64))}.`,
    );
  }
  return Date.parse(object.metadata.creationTimestamp) + ttlMs;
}
