import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Manager, ManagerOptions } from '@belay/runtime';
import type { Logger } from 'pino';
import { copyControllers } from './controllers.ts';
import { Folder } from './folder.ts';
import { Reloader } from './reload.ts';
import { Report } from './report.ts';
import type { Settings } from './settings.ts';

const PRUNE_RETRY_MS = 1000;

/** Puts the parts together, and touches nothing yet. The controllers keep the files in sync even without `attend`. */
export function configSync(settings: Settings, logger: Logger) {
  // An init container and the sidecar after it select the same objects, and so share their state.
  const instance = createHash('sha256').update(identityOf(settings)).digest('hex').slice(0, 12);
  const report = new Report(logger);
  const folder = new Folder({ ...settings, instance }, report);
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
      // Why the manager ended is in `done`, and in the log.
      if (
        !(await manager.firstPass().then(
          () => true,
          () => false,
        ))
      )
        return;
      while (
        !(await folder.prune().then(
          () => true,
          () => false,
        ))
      )
        await sleep(PRUNE_RETRY_MS, undefined, { signal: ended.signal });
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

/** Names the state file, so a change here orphans the files of every running instance. */
function identityOf({
  selection: { resources, namespaces, labelSelector, names },
  folder,
  stateFolder,
}: Settings): string {
  const named = names.map(({ namespace, resource, name }) => [namespace, resource, name].join('/'));
  return [resources, namespaces, labelSelector, named, stateFolder === folder ? '' : folder].join('\n');
}
