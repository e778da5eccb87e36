import { afterEach, expect, test, vi } from 'vitest';
import { createClient, createManager, defineController, defineKind, kinds } from '../index.ts';

afterEach(() => vi.unstubAllEnvs());

const base = { name: 'a', for: kinds.ConfigMap, reconcile() {} };
const finalizing = { finalizer: 'example.com/a', finalize() {} };

test.each([
  [{ concurrency: '4' }, /'concurrency' must be a whole number of at least 1, not '4'/],
  [{ concurency: 4 }, /unknown option 'concurency'. Did you mean 'concurrency'/],
  [{ reconcile: undefined }, /'reconcile' must be a function, but it is missing/],
  [{ for: 'ConfigMap' }, /'for' must be a kind, from `kinds`/],
  [{ timeoutMs: Infinity }, /'timeoutMs' must be a number of milliseconds/],
  [{ namespace: [] }, /'namespace' must be a namespace, an array of them/],
  [{ for: kinds.Node, namespace: 'a' }, /cluster-scoped, so remove 'namespace'/],
  [{ labelSelector: 'a in b' }, /Bad label selector: cannot read 'a in b'/],
  [{ labelSelector: { app: 'web' } }, /'app' belongs inside matchLabels/],
  [{ finalizer: 'example.com/a' }, /'finalizer' and 'finalize' go together/],
  [{ ...finalizing, finalizer: 'cleanup' }, /such as 'example.com\/cleanup'/],
  [{ backoff: { baseMs: 10, maxMs: 5 } }, /'baseMs' must not be above 'maxMs'/],
  [{ watches: [kinds.Secret] }, /write \{ kind \}/],
  [{ watches: [{ kind: kinds.Secret, metadataOnly: true }] }, /metadataOnly needs a map/],
  [
    { permissions: [{ kind: kinds.Pod, verbs: ['*'] }] },
    /'verbs' must be an array in which each item is one of/,
  ],
])('a controller with %o is refused at once, with the fix', (options, message) => {
  expect(() => defineController({ ...base, ...options })).toThrow(message);
});

test.each([
  [{ controllers: [base, base] }, /two controllers are called 'a'. Rename/],
  [
    {
      controllers: [
        { ...base, ...finalizing },
        { ...base, ...finalizing, name: 'b' },
      ],
    },
    /Give each its own/,
  ],
  [{ controllers: base }, /'controllers' must be an array/],
  [{ name: 'My Manager' }, /such as 'my-controller'/],
  [{ port: '9440' }, /'port' must be a whole number from 0 to 65535/],
  [{ metricsPort: 1 }, /unknown option 'metricsPort'. The options are: name, controllers/],
  [{ sidecar: true, leaderElection: { buckets: 2 } }, /Remove 'buckets'/],
  [{ onStop() {}, leaderElection: { buckets: 2 } }, /'onStop' could not run first/],
  [{ shard: { name: 'a', labelSelector: '' } }, /selects every object/],
  [{ kubeconfig: '/no/such/file' }, /kubeconfig \/no\/such\/file does not exist/],
])('a manager with %o is refused at once, with the fix', (options, message) => {
  expect(() => createManager({ name: 'a', controllers: [], ...options })).toThrow(message);
});

test('with no cluster to be found, the error lists where it looked and what to set', () => {
  vi.stubEnv('KUBECONFIG', '');
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '');
  vi.stubEnv('HOME', '/no/such/home');
  for (const create of [createClient, () => createManager({ name: 'a', controllers: [] })]) {
    expect(() => create()).toThrow(/No cluster found.*\/no\/such\/home\/.kube\/config.*Set KUBECONFIG/);
  }
});

test("a kind's names cannot smuggle in a path", () => {
  const names = { apiVersion: 'example.com/v1', kind: 'A', plural: 'as', namespaced: true };
  expect(() => defineKind({ ...names, plural: '../secrets' })).toThrow(/'plural'/);
  expect(() => defineKind({ ...names, apiVersion: 'a/b/../c' })).toThrow(/'apiVersion'/);
});

test.each(['users:\n- user: {token: hunter2}', '{"users":[{"user":{"token":"hunter2"}}]}'])(
  "a kubeconfig's contents in place of its path are refused without being shown",
  (contents) => {
    vi.stubEnv('KUBECONFIG', contents);
    expect(() => createClient()).toThrow(
      /^The kubeconfig setting takes a path, and this looks like contents. Write them to a file.$/,
    );
  },
);
