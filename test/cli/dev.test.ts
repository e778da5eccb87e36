import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createClient, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readable } from '../../packages/runtime/src/cli/dev/log.ts';
import { stage } from '../support/cluster.ts';
import { belay, scratch } from './support.ts';

const processes = () => execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' });
const ESM = { 'package.json': '{"type":"module"}' };

const operator = (options, spec = 'z.object({ size: z.int().optional(), note: z.string().optional() })') => `
  import { defineController, defineResource } from '@belay/runtime';
  import { z } from 'zod';
  import { word } from './word.ts';
  const spec = ${spec};
  const Bell = defineResource({ apiVersion: 'dev.example.com/v1', kind: 'Bell', plural: 'bells', namespaced: true, spec });
  const reconcile = (_, ctx) => { ctx.log.info(word); return { requeue: 'after', delayMs: 3_600_000 }; };
  export default { name: 'bells', controllers: [defineController({ name: 'ringer', for: Bell, reconcile })], ...${JSON.stringify(options)} };
`;

test('objects outlast edits and mistakes on a local control plane, and no other cluster is touched', async () => {
  const { proxy } = await stage();
  const real = { kubeconfig: proxy.kubeconfig };
  const { path, write } = scratch({
    ...ESM,
    'main.ts': operator({ ...real, leaderElection: true }),
    'word.ts': "export const word = 'ding';",
    'bell.yaml': 'apiVersion: dev.example.com/v1\nkind: Bell\nmetadata: { name: big }\nspec: {}\n',
  });
  const dev = belay(['dev', 'main.ts', '--port', '0'], { cwd: path, env: { KUBECONFIG: proxy.kubeconfig } });
  const [, kubectl, kubeconfig] = await dev.sees(/cluster: +(.*kubectl --kubeconfig (\S+))/);
  const [, address] = await dev.sees(/belay status (\S+)/);
  await dev.sees(/INFO \(bells\): Started/);
  execFileSync('sh', ['-c', `${kubectl} --cache-dir cache create -f bell.yaml`], { cwd: path });
  await dev.sees(/DEBUG \(ringer default\/big\): Reconciling because it was added\n/);
  await dev.sees(/\d\d:\d\d:\d\d\] INFO \(ringer default\/big\): ding\n/);
  await dev.sees(/asked for a requeue\. Writes: none\n.*is scheduled \(requeue, in 1h\)\n/);

  write('word.ts', '\nexport const word = ;');
  await dev.sees(/word\.ts changed[^]*word\.ts:2[^]*SyntaxError[^]*Save a file/);
  write('word.ts~', "export { word } from './not/yet.ts';");
  renameSync(join(path, 'word.ts~'), join(path, 'word.ts'));
  await dev.sees(/Cannot find module[^]*Save a file/);
  write('not/yet.ts', "export const word = 'dong';");
  await dev.sees(/default\/big\): dong/);
  expect((await belay(['status', address]).ended).output).toContain('Bell default/big');

  write(
    'word.ts',
    `(await import('@belay/runtime')).createClient(${JSON.stringify(real)}); export let word;`,
  );
  await dev.sees(/is not the local control plane[^]*Save a file/);
  write('word.ts', 'export const word = `pod ${process.env.POD_UID}`;');
  write('main.ts', operator({ sidecar: true }, 'z.object({ size: z.string().optional() })'));
  const [, uid] = await dev.sees(/default\/big\): pod ([\da-f-]{36})/);
  using client = createClient({ kubeconfig });
  expect((await client.list(kinds.Pod)).map((pod) => pod.uid)).toEqual([uid]);
  // A manager alone would keep the removed field, and refuse the changed type.
  const { object: crd } = await client.get(kinds.CustomResourceDefinition, { name: 'bells.dev.example.com' });
  expect(crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties).toEqual({
    size: { type: 'string' },
  });

  dev.child.kill('SIGINT');
  expect((await dev.ended).code).toBe(0);
  expect(proxy.requests).toEqual([]);
  expect(existsSync(kubeconfig)).toBe(false);
  expect(processes()).not.toContain(dirname(kubeconfig));
});

test('--context chooses the cluster for every client, and a kill leaves no process', async () => {
  const { namespace, proxy, create } = await stage();
  await create(kinds.ConfigMap, 'seen');
  const config = parse(readFileSync(proxy.kubeconfig, 'utf8'));
  config.contexts[0].name = 'chosen';
  const { path } = scratch({
    ...ESM,
    config: stringify({ ...config, 'current-context': 'another' }),
    'main.js': `
      import { spawn } from 'node:child_process';
      import { createClient, defineController, kinds } from '@belay/runtime';
      spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)', 'helper-${namespace}']);
      async function reconcile(map) {
        console.log('own client found', (await createClient().get(kinds.ConfigMap, map)).name);
        await new Promise((resolve) => process.stdout.write('', resolve));
        for (const end = Date.now() + 120_000; Date.now() < end; );
      }
      const controller = defineController({ name: 'maps', for: kinds.ConfigMap, namespace: '${namespace}', reconcile });
      export default { name: 'maps', context: 'a-third', controllers: [controller] };`,
  });
  const env = { KUBECONFIG: join(path, 'config') };
  const dev = belay(['dev', join(path, 'main.js'), '--port', '0', '--context', 'chosen'], { env });
  await dev.sees(/real cluster at 127\.0\.0\.1[^]*kubectl --context chosen[^]*own client found seen/);

  const left = () =>
    processes()
      .split('\n')
      .filter((line) => line.includes(path) || line.includes(namespace));
  expect(left()).toHaveLength(3);
  dev.child.kill('SIGKILL');
  await expect.poll(left).toEqual([]);
});

test("a logged error shows the user's frames, and cannot drive the terminal", () => {
  const stack =
    'Error: x\n    at mine (file:///app/a.ts:1:1)\n    at other (file:///app/node_modules/b.js:1:1)';
  const line = JSON.stringify({ level: 'error', msg: 'bad\u001b[2J', err: { stack }, attempt: 2 });
  const text = readable(line);
  expect(text).toContain('bad\\u001b[2J');
  expect(text).toMatch(/"attempt":2[^]*\n {4}at mine \(file:\/\/\/app\/a\.ts:1:1\)\n$/);
  expect(readable(JSON.stringify({ level: 'error', msg: 'a\nINFO: b' }))).toContain('a\n    INFO: b');
  expect(readable('plain\u0007')).toBe('plain\\u0007\n');
});
