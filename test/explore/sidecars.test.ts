import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineController, kinds } from '@belay/runtime';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../packages/examples/src/config-sync/settings.ts';
import { configSync } from '../../packages/examples/src/config-sync/sync.ts';
import { podRole } from '../../packages/examples/src/pod-role/controller.ts';
import { podSpec } from '../support/cluster.ts';
import { creator, expectClean, reader } from './support.ts';

test("pod-role: the label follows the application's role, and no successor gets it", async () => {
  let role;
  let pod;
  const application = createServer((_, response) => response.end(role)).listen(0, '127.0.0.1');
  onTestFinished(() => application.close().closeAllConnections());
  await once(application, 'listening');
  const url = `http://127.0.0.1:${application.address().port}`;

  await expectClean(
    {
      checkPermissions: true,
      controllers: () => [podRole({ pod, url, label: 'role', intervalMs: 10_000 })],
      async arrange(world) {
        role = 'primary';
        pod = await creator(world)(kinds.Pod, 'db', { spec: podSpec });
      },
      steps: [() => (role = 'replica')],
      settled: async (world) => (await reader(world)(kinds.Pod, 'db')).metadata.labels.role === 'replica',
      invariants: {
        async 'only its own Pod is labelled'(world) {
          const { metadata } = (await reader(world)(kinds.Pod, 'db')) ?? {};
          return !metadata?.labels?.role || metadata.uid === pod.uid;
        },
      },
    },
    20,
  );
});

// It writes nothing to the server, so faults can strike only at the steps and at its deadlines.
test('config-sync: the files follow an edit and a replacement', async () => {
  const root = await mkdtemp(join(tmpdir(), 'belay-explore-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const publish = (world, data) =>
    creator(world)(kinds.ConfigMap, 'boards', { metadata: { labels: { sync: 'yes' } }, data });
  const boards = ({ client, namespace }) => client.get(kinds.ConfigMap, { namespace, name: 'boards' });

  await expectClean(
    {
      checkPermissions: true,
      async controllers({ namespace }) {
        const settings = readSettings({ LABEL: 'sync', NAMESPACE: namespace, FOLDER: join(root, namespace) });
        const { options, open } = configSync(settings, pino({ level: 'silent' }));
        await open();
        return options.controllers;
      },
      arrange: (world) => publish(world, { a: '1', b: '1' }),
      steps: [
        async (world) => (await boards(world)).patch({ data: { b: null, c: '2' } }),
        async (world) => {
          await (await boards(world)).delete();
          await publish(world, { a: '3' });
        },
      ],
      async settled({ namespace }) {
        const files = await readdir(join(root, namespace));
        expect(files.filter((name) => !name.startsWith('.'))).toEqual(['a']);
        return (await readFile(join(root, namespace, 'a'), 'utf8')) === '3';
      },
    },
    6,
  );
});

test('a sidecar has ctx.pod, and ends with that Pod', () =>
  expectClean(
    {
      sidecar: { metadata: { name: 'own' } },
      checkPermissions: true,
      controllers: () => [
        defineController({
          name: 'labeller',
          for: kinds.ConfigMap,
          permissions: [{ kind: kinds.Pod, verbs: ['patch'] }],
          async reconcile({ name }, ctx) {
            await ctx.pod.patch({ metadata: { labels: { config: name } } });
          },
        }),
      ],
      arrange: (world) => creator(world)(kinds.ConfigMap, 'blue'),
      settled: async ({ client, pod }) =>
        (await client.pin(kinds.Pod, pod)).object.metadata.labels.config === 'blue',
      faults: ['replace-target', 'delete-target', 'crash'],
    },
    4,
  ));
