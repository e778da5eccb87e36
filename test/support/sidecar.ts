import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { kinds } from '@belay/runtime';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { loopbackCertificate } from '../../packages/runtime/src/testing/control-plane/certificate.ts';
import { rawClient } from '../kit/proxied-namespace.ts';

export function temporaryFolder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'belay-sidecar-')));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export const downwardApi = ({ name, namespace, uid }) => ({
  POD_NAME: name,
  POD_NAMESPACE: namespace,
  POD_UID: uid,
});

/** Sets the downward API's variables for the rest of the test. What `pod` lacks is unset. */
export function livingIn(pod) {
  for (const [name, value] of Object.entries(downwardApi(pod))) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A copy of the stage's kubeconfig, through its proxy, with another token or default namespace. */
export function kubeconfigFor(s, { token, namespace }) {
  const config = parse(readFileSync(s.proxy.kubeconfig, 'utf8'));
  if (token) config.users[0].user = { token };
  config.contexts[0].context.namespace = namespace;
  const path = join(temporaryFolder(), 'kubeconfig');
  writeFileSync(path, stringify(config));
  return path;
}

/** Creates the ServiceAccount `default` with these rights on core resources, such as `{ pods: ['get'] }`. */
export async function grant(s, rights) {
  const rules = Object.entries(rights).map(([resource, verbs]) => ({
    apiGroups: [''],
    resources: [resource],
    verbs,
  }));
  await s.create(kinds.ServiceAccount, 'default');
  await s.create(kinds.Role, 'sidecar', { rules });
  await s.create(kinds.RoleBinding, 'sidecar', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'sidecar' },
    subjects: [{ kind: 'ServiceAccount', name: 'default', namespace: s.namespace }],
  });
  // The authorizer learns of the binding through a watch.
  const review = {
    spec: {
      user: `system:serviceaccount:${s.namespace}:default`,
      resourceAttributes: {
        namespace: s.namespace,
        resource: rules[0].resources[0],
        verb: rules[0].verbs[0],
      },
    },
  };
  const allowed = async () =>
    (await post('/apis/authorization.k8s.io/v1/subjectaccessreviews', review)).status.allowed;
  await expect.poll(allowed).toBe(true);
}

/** A kubeconfig with the token that a kubelet would mount: it dies with `pod`. */
export async function podKubeconfig(s, pod) {
  const boundObjectRef = { apiVersion: 'v1', kind: 'Pod', name: pod.name, uid: pod.uid };
  const path = `/api/v1/namespaces/${s.namespace}/serviceaccounts/${pod.object.spec.serviceAccountName}/token`;
  const { status } = await post(path, { spec: { boundObjectRef } });
  return kubeconfigFor(s, { token: status.token });
}

async function post(path, body) {
  const reply = await rawClient(inject('kubeconfig')).send('POST', path, { body });
  expect(reply.status, reply.text).toBe(201);
  return JSON.parse(reply.text);
}

/** Runs a module as a process with only these variables and Node's own. `wrapper` is a command that runs it in turn. */
export function launch(module, env, wrapper = [], flags = []) {
  const [command, ...args] = [...wrapper, process.execPath, '--conditions=belay-source', module];
  const child = spawn(command, [...args, ...flags], {
    env: { PATH: process.env['PATH'], NODE_OPTIONS: process.env['NODE_OPTIONS'], ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  const says = (pattern) => expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);
  return {
    child,
    exited,
    says,
    output: () => output,
    async port() {
      await says(/"port":\d+/);
      return Number(/"port":(\d+)/.exec(output)[1]);
    },
  };
}

export async function probe(port, path) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  return { status: response.status, text: await response.text() };
}

/** A server on loopback that records its requests. Set `answer` to a function that gives `[status, body, headers]`. */
export async function application(answer = () => [200], { tls = false } = {}) {
  const handle = async (incoming, response) => {
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    };
    app.requests.push(request);
    const [status, body, headers] = (await Promise.resolve(app.answer(request, response))) ?? [];
    if (status) response.writeHead(status, headers).end(body);
  };
  const listener = (incoming, response) => void handle(incoming, response);
  const server = tls
    ? https.createServer(await loopbackCertificate(), listener)
    : http.createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const app = {
    answer,
    port,
    requests: [],
    host: `127.0.0.1:${port}`,
    url: `http${tls ? 's' : ''}://127.0.0.1:${port}`,
    down: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
    up: () => once(server.listen(port, '127.0.0.1'), 'listening'),
  };
  onTestFinished(app.down);
  return app;
}
