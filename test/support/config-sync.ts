import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { Registry } from 'prom-client';
import { expect, onTestFinished } from 'vitest';
import { readSettings } from '../../packages/examples/src/config-sync/settings.ts';
import { configSync } from '../../packages/examples/src/config-sync/sync.ts';
import { metricOf, recordingLogger, stage } from './cluster.ts';
import { livingIn, probe, temporaryFolder } from './sidecar.ts';

/** Every file below a folder with its text, except the state files. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.state'))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/**
 * A stage, a folder, and a way to run config-sync on them in this process.
 * It has the RBAC of the base in deploy/, or that for the settings which `selecting(namespace)` gives.
 */
export async function syncStage(selecting) {
  const env = selecting && ((namespace) => ({ LABEL: 'sync', FOLDER: '/config', ...selecting(namespace) }));
  const s = await stage(undefined, { example: 'config-sync', env, flags: ['--no-pod'] });
  livingIn({ namespace: s.namespace });
  const folder = temporaryFolder();
  const defaults = { LABEL: 'sync', FOLDER: folder, HEALTH_HOST: '127.0.0.1', HEALTH_PORT: '0' };

  /** `adjust` may change the settings that no variable reaches. */
  async function launch(env = {}, adjust) {
    const { logger, lines, problems } = recordingLogger();
    const quick = { RELOAD_DELAY: '0.02', REQ_RETRY_BACKOFF_FACTOR: '0' };
    const settings = readSettings({ ...defaults, ...quick, ...env });
    adjust?.(settings);
    const { options, attend, open } = configSync(settings, logger);
    await open();
    const registry = new Registry();
    const manager = s.manager(options.controllers, { ...options, registry, drainTimeoutMs: 200 });
    const attended = attend(manager);
    const stop = () => Promise.allSettled([manager.stop(), attended]);
    onTestFinished(stop);
    await manager.start();
    const said = (text) => lines.filter(({ msg }) => msg.includes(text)).length;
    return {
      manager,
      attended,
      lines,
      problems,
      said,
      synced: () =>
        expect.poll(() => said('The first sync has finished'), { interval: 10, timeout: 60_000 }).toBe(1),
      idle: () => idle(manager),
      stop,
      health: async () => (await probe(manager.port, '/healthz')).status,
      metric: (name, labels) => metricOf(registry, `config_sync_${name}`, labels),
    };
  }

  const labelled = (kind, name, fields, directory) =>
    s.create(kind, name, {
      ...fields,
      metadata: { labels: { sync: '1' }, ...(directory !== undefined && inFolder(directory).metadata) },
    });
  return {
    ...s,
    folder,
    defaults,
    launch,
    labelled,
    map: (name, data, directory) => labelled(kinds.ConfigMap, name, { data }, directory),
    files: () => filesIn(folder),
    holds: (files) => expect.poll(() => filesIn(folder), { interval: 10 }).toEqual(files),
    async start(env, adjust) {
      const sync = await launch(env, adjust);
      await sync.synced();
      return sync;
    },
    /** Makes `changes` while the watch is blind, and then forces a new list. */
    async behindItsBack(changes) {
      const watches = s.proxy.watches();
      await expect.poll(() => watches.open).toBeGreaterThan(0);
      watches.pause();
      await changes();
      watches.expire();
      watches.resume();
    },
  };
}

export const inFolder = (directory) => ({
  metadata: { annotations: { 'k8s-sidecar-target-directory': directory } },
});
