import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, exploreHere, reader } from './support.ts';

const { ConfigMap, Secret, Service } = kinds;

/** One owner, whose `version` goes from 1 to 2, and one child that is there before the controller starts. */
async function exploreChild({ kind, existing, manifest, options, expected }) {
  const report = await exploreHere({
    checkPermissions: true,
    faults: ['replace', 'replace-target', 'rival', 'lost-reply', 'crash'],
    budget: { runs: 16 },
    controllers: ({ namespace }) => [
      defineController({
        name: 'parent',
        for: ConfigMap,
        namespace,
        owns: [kind],
        async reconcile({ object }, ctx) {
          await ctx.applyChild(
            kind,
            { metadata: { name: 'child' }, ...manifest(object.data.version) },
            options,
          );
        },
      }),
    ],
    async arrange(world) {
      await creator(world)(ConfigMap, 'owner', { data: { version: '1' } });
      await creator(world)(kind, 'child', existing);
    },
    steps: [
      async ({ client, namespace }) =>
        (await client.get(ConfigMap, { namespace, name: 'owner' })).patch({ data: { version: '2' } }),
    ],
    async settled(world) {
      const [owner, child] = [await reader(world)(ConfigMap, 'owner'), await reader(world)(kind, 'child')];
      expect(child.metadata.ownerReferences).toMatchObject([{ uid: owner.metadata.uid }]);
      expected(child, owner.data.version);
      return true;
    },
  });
  expect(report.findings).toEqual([]);
  expect(report.runs).toBeGreaterThan(12);
}

test('a child is adopted, taken over and repaired, whatever happens in between', () =>
  exploreChild({
    kind: Service,
    existing: { spec: { ports: [{ port: 8080 }], sessionAffinity: 'ClientIP' } },
    manifest: (version) => ({
      spec: { ports: [{ port: 80 }], selector: { version }, sessionAffinity: 'None' },
    }),
    options: { adopt: true, initialOnly: ['/spec/sessionAffinity'] },
    expected: ({ spec }, version) =>
      expect(spec).toMatchObject({
        ports: [{ port: 80 }],
        selector: { version },
        sessionAffinity: 'ClientIP',
      }),
  }));

test('a child is stripped and recreated, whatever happens in between', () =>
  exploreChild({
    kind: Secret,
    existing: { stringData: { old: '1' } },
    manifest: (version) => ({ immutable: true, stringData: { version } }),
    options: { adopt: true, takeFieldsFrom: ['belay'], recreate: true },
    expected: ({ data }, version) => expect(data).toEqual({ version: btoa(version) }),
  }));
