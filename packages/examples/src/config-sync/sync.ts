import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Manager, ManagerOptions } from '@belay/runtime';
import type { Logger } from 'pino';
import { copyControllers } from './controllers.ts';
import { DISK_RETRY_MS, Folder } from './folder.ts';
import { Reloader } from './reload.ts';
import { Report } from './report.ts';
import { describe } from './selection.ts';
import type { Settings } from './settings.ts';

/** Puts the parts together, and touches nothing yet. The controllers keep the files in sync even without `attend`. */
export function configSync(settings: Settings, logger: Logger) {
  const instance = instanceOf(settings);
  const reloads = Boolean(settings.reload.url ?? settings.reload.script);
  const report = new Report(logger);
  const folder = new Folder({ ...settings, instance, reloads }, report);
  let synced = false;

  const options = {
    name: 'config-sync',
    sidecar: true,
    controllers: copyControllers(settings, folder, report),
    logger,
    healthCheck: () => (synced ? undefined : 'the first sync has not finished'),
    // A download is not worth waiting for, and a write is atomic.
    drainTimeoutMs: 1000,
    ...(settings.once
      ? { host: '127.0.0.1', port: 0 }
      : { host: settings.health.host, port: settings.health.port }),
  } satisfies ManagerOptions;

  /** Does what concerns the folder as a whole, pruning and reloads, until the manager ends. METHOD=LIST ends it. */
  async function attend(manager: Manager): Promise<void> {
    const ended = new AbortController();
    void manager.done.then(() => ended.abort());
    const reloader = new Reloader(settings.reload, folder, report, ended.signal);
    report.showIn(manager.registry);
    try {
      await folder.open();
      const owedFromBefore = folder.reloadOwed && folder.revision === 0;
      // If this rejects, the manager is ending, and says why in `done` and in the log.
      await manager.firstPass().catch(() => manager.done);
      ended.signal.throwIfAborted();
      for (let failures = 1; !(await folder.finishFirstSync()); failures++) {
        if (failures > settings.reload.retries)
          throw new Error(`Some files could not be written to ${settings.folder}. The log says why.`);
        await sleep(DISK_RETRY_MS, undefined, { signal: ended.signal });
      }
      synced = true;
      logger.info('The first sync has finished');
      await reloader.reload({ request: owedFromBefore || !settings.reload.skipFirstRequest });
      await (settings.once ? manager.stop() : reloader.follow());
    } catch (error) {
      if (!ended.signal.aborted) throw error;
    }
  }

  return { options, attend, open: () => folder.open() };
}

/** An init container and the sidecar after it select the same objects, and so share their state. */
function instanceOf({ selections, folder, stateFolder }: Settings): string {
  const parts = [...selections.map(describe).sort(), ...(stateFolder === folder ? [] : [folder])];
  return createHash('sha256').update(parts.join('\n')).digest('hex').slice(0, 12);
}
