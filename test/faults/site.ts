import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createClient, kinds } from '@belay/runtime';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { startGateway } from './gateway.ts';
import { eventually, test as base, until } from './scene.ts';

const PLUGIN = `#!/bin/sh
cd "$(dirname "$0")" && echo "$KUBERNETES_EXEC_INFO" >> runs && cat credential.json`;

/** A `site` is a folder of kubeconfigs and credentials, with gateways that at first accept the token `first`. */
export const test = base.extend({
  async site({ scene, onTestFinished }, use) {
    const folder = mkdtempSync(join(tmpdir(), 'belay-credentials-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const write = (name, text) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: 0o700 });
      return join(folder, name);
    };
    const config = (gateway, user, cluster = {}) => ({
      'current-context': 'c',
      contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
      clusters: [
        {
          name: 'c',
          cluster: { server: gateway.url, 'certificate-authority-data': btoa(gateway.cert), ...cluster },
        },
      ],
      users: [{ name: 'u', user }],
    });
    write('plugin', PLUGIN);
    await use({
      folder,
      write,
      config,
      kubeconfig: (...parts) => write('config', stringify(config(...parts))),
      async gateway(options) {
        const gateway = await startGateway(onTestFinished, options);
        gateway.accepted.add('first');
        return gateway;
      },
      plugin: { exec: { apiVersion: 'client.authentication.k8s.io/v1', command: './plugin' } },
      issue: (status) => write('credential.json', JSON.stringify({ status })),
      runs: () =>
        existsSync(join(folder, 'runs')) ? readFileSync(join(folder, 'runs'), 'utf8').trim().split('\n') : [],
      async start(kubeconfig) {
        const r = await scene.replica({ kubeconfig });
        await r.manager.start();
        return r;
      },
      /** Proves that a list, a new watch and a write all get through as `caller`. */
      async exercise(r, gateway, caller = 'first') {
        await until(gateway.cutWatches);
        const { client } = r.manager;
        const map = await client.create(kinds.ConfigMap, {
          metadata: { namespace: scene.namespace, generateName: 'a-' },
        });
        await map.patch({ data: { a: 'b' } });
        expect(await client.list(kinds.ConfigMap, { namespace: scene.namespace })).not.toEqual([]);
        await until(r.equalsServer);
        await eventually(() => {
          const verbs = gateway.calls
            .filter((call) => call.caller === caller && call.status === 200)
            .map(({ verb }) => verb);
          expect(new Set(verbs)).toEqual(new Set(['read', 'watch', 'write']));
        });
      },
      async refusal(kubeconfig) {
        using client = createClient({ kubeconfig });
        return await client.list(kinds.ConfigMap, { namespace: scene.namespace }).catch((error) => error);
      },
    });
  },
});
