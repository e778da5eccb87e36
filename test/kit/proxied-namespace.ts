import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { startFaultProxy } from '@belay/runtime/testing';
import { inject, onTestFinished } from 'vitest';
import { parse } from 'yaml';

/** A bare client that hides nothing: no retries, and every chunk as it arrives. */
export function rawClient(kubeconfig: string) {
  const { clusters, users } = parse(readFileSync(kubeconfig, 'utf8'));
  const { server, 'certificate-authority-data': ca } = clusters[0].cluster;
  const agent = new https.Agent({ keepAlive: true, ca: atob(ca) });
  onTestFinished(() => agent.destroy());
  const defaults = {
    authorization: `Bearer ${users[0].user.token}`,
    'content-type': 'application/json',
  };

  const open = (method, path, { body, headers, signal }) =>
    new Promise((resolve, reject) => {
      const options = { method, agent, signal, headers: { ...defaults, ...headers } };
      https
        .request(server + path, options, resolve)
        .on('error', reject)
        .end(JSON.stringify(body));
    });

  return {
    async send(method, path, options = {}) {
      const response = await open(method, path, options);
      return { status: response.statusCode, headers: response.headers, text: await text(response) };
    },
    async watch(path, query = '') {
      const response = await open('GET', `${path}?watch=true&resourceVersion=0${query}`, {});
      const watch = {
        chunks: [],
        state: 'open',
        events: () => Buffer.concat(watch.chunks).toString().split('\n').slice(0, -1).map(parseJson),
        names: () => watch.events().map((event) => event.object.metadata.name),
        close: () => response.destroy(),
      };
      response.on('data', (chunk) => watch.chunks.push(chunk));
      response.on('end', () => (watch.state = 'ended'));
      response.on('error', (error) => (watch.state = error.code));
      return watch;
    },
  };
}

const parseJson = (line) => JSON.parse(line);

/** A new namespace, a proxy, and a client on either side of it. */
export async function proxiedNamespace() {
  const proxy = await startFaultProxy({ kubeconfig: inject('kubeconfig') });
  onTestFinished(() => proxy.stop());
  const direct = rawClient(inject('kubeconfig'));
  const namespace = `kit-${randomUUID()}`;
  await direct.send('POST', '/api/v1/namespaces', { body: { metadata: { name: namespace } } });
  const path = `/api/v1/namespaces/${namespace}/configmaps`;
  return {
    proxy,
    direct,
    client: rawClient(proxy.kubeconfig),
    namespace,
    path,
    create: (via, name, data = {}) => via.send('POST', path, { body: { metadata: { name }, data } }),
    exists: async (name) => (await direct.send('GET', `${path}/${name}`)).status === 200,
  };
}
