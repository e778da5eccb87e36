import { defineController, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { expect } from 'vitest';
import { stage } from './cluster.ts';

/**
 * A stage with one running controller, for ConfigMaps unless `options` says otherwise. `options` may be a function
 * of the stage. `runs` records each call of `reconcile`.
 */
export async function controlling(options, managerOptions) {
  const s = await stage();
  const { reconcile, before, ...rest } = typeof options === 'function' ? options(s) : options;
  await before?.();
  const runs = [];
  const controller = defineController({
    name: 'test',
    for: kinds.ConfigMap,
    namespace: s.namespace,
    ...rest,
    reconcile(handle, ctx) {
      runs.push({ name: handle.name, uid: handle.uid, object: handle.object, ctx });
      return reconcile?.(handle, ctx, runs.length);
    },
  });
  const manager = await s.manage([controller], { debug: true, ...managerOptions });
  const get = (path) => fetch(`http://127.0.0.1:${manager.port}${path}`);
  return {
    ...s,
    controller,
    manager,
    runs,
    get,
    idle: () => idle(manager),
    ran: (times) => expect.poll(() => runs.length).toBe(times),
    queue: async () => (await (await get('/debug/queue')).json()).objects,
    /** Holds back every watch event until `resume()`. */
    async lag() {
      const watches = s.proxy.watches();
      await expect.poll(() => watches.open).toBeGreaterThan(0);
      watches.pause();
      return watches;
    },
  };
}
