import { execFile } from 'node:child_process';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { createClient, kinds } from '@belay/runtime';
import { describe, vi } from 'vitest';
import { stringify } from 'yaml';
import { listen, startTunnel } from '../faults/gateway.ts';
import { test } from '../faults/site.ts';
import { certificate } from './certificates.ts';
import { LOOPBACK, root, table } from './kubeconfigs.ts';

const usual = certificate({ issuer: root, ...LOOPBACK });
const warnings = [];
vi.spyOn(process, 'emitWarning').mockImplementation((message) => void warnings.push(message));

/** Resolves to the program's complaint, or to undefined if it succeeded. */
function run(command, args, cwd, env) {
  const running = promisify(execFile)(command, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
  });
  running.child.stdin.end();
  return running.then(
    () => undefined,
    ({ stderr }) => stderr,
  );
}

async function listAndCreate(kubeconfig, namespace) {
  using client = createClient({ kubeconfig });
  await client.list(kinds.ConfigMap, { namespace });
  await client.create(kinds.ConfigMap, { metadata: { namespace, name: 'belay' } });
}

describe.concurrent('Belay connects or refuses as kubectl does, given', () => {
  test.for(table)('%s', async ([, row], { site, scene: { namespace }, expect, onTestFinished }) => {
    const { serves = usual, as = 'first', text = (same) => same } = row;
    const pair = serves.cert ? serves : certificate({ issuer: root, ...serves });
    const gateway = await site.gateway({ pair, scheme: row.scheme });
    gateway.accepted.add(as);
    const tunnel = row.proxy && (await startTunnel(onTestFinished, row.proxy, gateway, row.tunnel));
    const cluster = {
      'certificate-authority-data': btoa(root.cert),
      'proxy-url': tunnel?.url,
      ...row.cluster,
    };
    const config = site.config(gateway, { token: 'first', ...row.user }, cluster);
    const KUBECONFIG = site.write('config', text(stringify(config, { lineWidth: 0 })));
    for (const [name, content] of Object.entries(row.files ?? {})) site.write(name, content);
    const env = { KUBECONFIG, ...row.env };
    /** Each distinct identity that the server has seen since the last call. */
    const seen = () => [
      ...new Set(
        gateway.calls
          .splice(0)
          .map(({ caller, as }) =>
            JSON.stringify([caller, Object.entries(as).sort(([a], [b]) => a.localeCompare(b))]),
          ),
      ),
    ];

    const theirs = await run(
      'kubectl',
      ['get', '--raw', `/api/v1/namespaces/${namespace}/configmaps`],
      site.folder,
      env,
    );
    const theirIdentity = seen();
    const ours = row.env
      ? await run(
          process.execPath,
          ['--conditions=belay-source', join(import.meta.dirname, 'list-main.ts'), namespace],
          site.folder,
          env,
        )
      : await listAndCreate(KUBECONFIG, namespace).catch((error) => inspect(error, { depth: 5 }));

    const kubectlRefuses = row.kubectl ? row.kubectl === 'refuses' : row.refused;
    expect(theirs).toEqual(kubectlRefuses ? expect.stringMatching(/./) : undefined);
    if (row.refused) {
      expect(ours?.replace(/^\s+at .*/gm, '') ?? 'connected').toMatch(row.refused);
      expect(ours).not.toContain('hunter2');
      expect([...(kubectlRefuses ? theirIdentity : []), ...seen()]).toEqual([]);
      return;
    }
    expect(ours).toBeUndefined();
    if (tunnel) expect(gateway.calls.filter(({ port }) => !tunnel.ports.has(port))).toEqual([]);
    expect(gateway.calls[0].caller).toBe(as);
    if (row.warns) expect(warnings).toContainEqual(expect.stringContaining(row.warns));
    else expect(seen()).toEqual(theirIdentity);
  });
});

test('a server that cannot be reached while HTTPS_PROXY is set gets an error that names proxy-url', async ({
  site,
  expect,
  onTestFinished,
}) => {
  const firewall = createServer((socket) => socket.resetAndDestroy());
  const url = `https://127.0.0.1:${await listen(firewall, '127.0.0.1', onTestFinished)}`;
  const kubeconfig = site.kubeconfig({ url, cert: root.cert }, { token: 'first' });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('https_proxy', undefined).stubEnv('HTTPS_PROXY', undefined);
  expect((await site.refusal(kubeconfig)).message).not.toContain('proxy');

  vi.stubEnv('HTTPS_PROXY', 'http://me:hunter2@127.0.0.1:1');
  const reset = await site.refusal(kubeconfig);
  firewall.close();
  for (const error of [reset, await site.refusal(kubeconfig)]) {
    expect(error.message).toMatch(/HTTPS_PROXY is set.*proxy-url/);
    expect(inspect(error)).not.toContain('hunter2');
  }
});

test('a helper that keeps the output of a plugin open is not waited for', async ({ site, scene, expect }) => {
  site.issue({ token: 'first' });
  site.write(
    'plugin',
    '#!/bin/sh\ncd "$(dirname "$0")"\n(while [ -e "$PWD/plugin" ]; do sleep 0.2; done) &\ncat credential.json',
  );
  using client = createClient({ kubeconfig: site.kubeconfig(await site.gateway(), site.plugin) });
  expect(await client.list(kinds.ConfigMap, { namespace: scene.namespace })).toEqual([]);
});
