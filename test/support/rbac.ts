import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { createClient, kinds } from '@belay/runtime';
import { expect, onTestFinished } from 'vitest';
import { parseAllDocuments } from 'yaml';
import {
  kubeconfigText,
  readCurrentContext,
} from '../../packages/runtime/src/testing/control-plane/kubeconfig.ts';

const root = join(import.meta.dirname, '../..');
export const parseManifests = (text) => parseAllDocuments(text).map((document) => document.toJS());

/** Runs `belay manifests`. If that fails, the rejection has its `code` and `stderr`. */
export function belayManifests(args, env = {}) {
  const belay = ['--conditions=belay-source', 'packages/runtime/src/cli/main.ts', 'manifests'];
  return promisify(execFile)(process.execPath, [...belay, ...args], {
    cwd: root,
    env: { ...process.env, ...env },
  });
}

/**
 * For one test: installs the RBAC of an example's base in deploy/, or with `env` what `belay manifests` prints for
 * those settings, which may be a function of the test's namespace. Resolves to the path of a kubeconfig for its ServiceAccount.
 */
export async function exampleKubeconfig(kubeconfig, { example, env, flags = [], namespace }) {
  if (typeof env === 'function') env = env(namespace);
  const settings = Object.entries(env ?? {}).map(([name, value]) => `--env=${name}=${String(value)}`);
  const text = env
    ? (
        await belayManifests([
          `packages/examples/src/${example}/main.ts`,
          '--only=rbac',
          ...flags,
          ...settings,
        ])
      ).stdout
    : readFileSync(join(root, 'deploy/examples', example, 'rbac.yaml'), 'utf8');
  // An operator for the whole cluster lives apart, so that it outlives the namespaces that it serves.
  const home = text.includes('kind: ClusterRole') ? `${namespace}-home` : namespace;
  return installRbac(kubeconfig, parseManifests(text.replace(/(?<=name(space)?: )default\b/g, home)));
}

/** Creates a ServiceAccount, roles and bindings, in that order, and resolves to a kubeconfig once they are in force. */
export async function installRbac(kubeconfig, manifests) {
  const { namespace, name } = manifests[0].metadata;
  using admin = createClient({ kubeconfig });
  await admin.ensure(kinds.Namespace, { metadata: { name: namespace } });
  for (const manifest of manifests) await admin.create(kinds[manifest.kind], manifest);

  const context = readCurrentContext(kubeconfig);
  const user = `system:serviceaccount:${namespace}:${name}`;
  for (const { metadata, rules } of manifests.filter(({ rules }) => rules)) {
    const [{ apiGroups, resources, resourceNames = [], verbs }] = rules;
    const asked = { group: apiGroups[0], resource: resources[0], name: resourceNames[0], verb: verbs[0] };
    const spec = { user, resourceAttributes: { namespace: metadata.namespace, ...asked } };
    const review = () => post(context, '/apis/authorization.k8s.io/v1/subjectaccessreviews', spec);
    await expect.poll(review, { interval: 10 }).toMatchObject({ allowed: true });
  }
  const { token } = await post(context, `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`, {});
  return writeKubeconfig(context, namespace, token);
}

/** What the server refused a ServiceAccount for want of a rule, among a fault proxy's requests. */
export function deniedRequests({ requests }, account) {
  const messages = requests.filter(({ status }) => status === 403).map(({ reply }) => reply?.message ?? '');
  return [...new Set(messages.filter((message) => message.includes(`:${account}" cannot `)))];
}

async function post({ server, tls, user }, path, spec) {
  const headers = { authorization: `Bearer ${user.token}`, 'content-type': 'application/json' };
  const sent = request(new URL(path, server), { ...tls, method: 'POST', headers, agent: false });
  const [response] = await once(sent.end(JSON.stringify({ spec })), 'response');
  const reply = await json(response);
  if (response.statusCode !== 201) throw new Error(reply.message);
  return reply.status;
}

function writeKubeconfig({ server, tls }, namespace, token) {
  const folder = mkdtempSync(join(tmpdir(), 'belay-rbac-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'kubeconfig');
  writeFileSync(
    path,
    kubeconfigText({ url: server.origin, cert: String(tls.ca), user: { token }, namespace }),
  );
  return path;
}
