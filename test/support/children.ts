import { expect } from 'vitest';
import { deploymentSpec, isWrite, Widget } from './cluster.ts';
import { controlling } from './controller.ts';

export const isRealWrite = (request) => isWrite(request) && !JSON.stringify(request.query).includes('dryRun');
export const childOf = ({ name, uid }) => ({
  ownerReferences: [{ apiVersion: Widget.apiVersion, kind: 'Widget', name, uid, controller: true }],
});
export const deploymentWith = (container = {}, pod = {}, spec = {}) => ({
  spec: {
    ...deploymentSpec,
    ...spec,
    template: {
      ...deploymentSpec.template,
      spec: { containers: [{ name: 'main', image: 'a', ...container }], ...pod },
    },
  },
});
export const jobWith = (image, spec = {}) => ({
  spec: { ...spec, template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image }] } } },
});

/** A Widget whose controller applies `spec.child` as an object named `child`, and never retries by itself. */
export async function oneChild(kind, options, controller = {}, managerOptions) {
  const s = await controlling(
    {
      for: Widget,
      owns: [kind],
      backoff: { baseMs: 60_000 },
      async reconcile({ object: { spec } }, ctx) {
        if (!spec.child) return;
        await ctx.applyChild(
          kind,
          { ...spec.child, metadata: { name: 'child', ...spec.child.metadata } },
          options,
        );
      },
      ...controller,
    },
    managerOptions,
  );
  const owner = await s.create(Widget, 'owner');
  await s.idle();
  const want = (child) => owner.update(({ spec }) => (spec.child = child));
  const errors = () => s.lines.filter(({ level }) => level >= 50).map(({ msg }) => msg);
  return {
    ...s,
    owner,
    want,
    errors,
    child: () => s.admin.get(kind, { namespace: s.namespace, name: 'child' }),
    live: () => s.read(kind, 'child'),
    realWrites: () => s.proxy.requests.filter(isRealWrite),
    removed: () => s.lines.flatMap(({ removed }) => removed ?? []),
    async reach(child) {
      await want(child);
      await s.idle();
      expect(errors()).toEqual([]);
      return s.read(kind, 'child');
    },
    /** Resolves to the first error that is logged. */
    async failure() {
      await expect.poll(() => errors().length).toBeGreaterThan(0);
      return errors()[0];
    },
  };
}
