import type { Logger } from 'pino';
import type { Connection } from '../../api/connection.ts';
import { currentVersion } from '../../api/objects.ts';
import { Reflector, type ReflectorSink } from '../../cache/reflector.ts';
import { singleObject } from '../../cache/watch-spec.ts';
import type { Kind } from '../../model/kind.ts';
import type { ObjectName } from '../../model/objects.ts';

interface WatchDeps {
  readonly connection: Connection;
  readonly log: Logger;
  readonly timeoutMs: number;
}

/**
 * Calls `onChange` whenever the object may have changed, until `signal` aborts. It keeps no copy, and is not one of the
 * manager's informers, which start too late for a server that they may need.
 */
export function watchObject(
  { connection, log, timeoutMs }: WatchDeps,
  target: ObjectName & { readonly kind: Kind },
  onChange: () => void,
  signal: AbortSignal,
): void {
  const spec = { ...singleObject(target.kind, target), metadataOnly: true };
  const sink = {
    synced: false as boolean,
    async relist(listing) {
      const version = await currentVersion(connection, spec, listing);
      sink.synced = true;
      onChange();
      return version ?? '';
    },
    onEvent({ type }) {
      if (type !== 'BOOKMARK') onChange();
    },
  } satisfies ReflectorSink;
  const options = { connection, log: log.child({ watch: target.kind.kind }), timeoutMs };
  const reflector = new Reflector(spec, sink, { ...options, onRestart: () => {} });
  signal.addEventListener('abort', () => reflector.stop());
  reflector.start();
}
