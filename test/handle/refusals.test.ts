import { createClient, kinds } from '@belay/runtime';
import { KubeConfig } from '@kubernetes/client-node';
import { expect, inject, test } from 'vitest';
import { deploymentWith, jobWith } from '../support/children.ts';
import { podSpec, stage } from '../support/cluster.ts';

const failureOf = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  );

test('an error leads with the field however much the server quotes, and its causes stay whole', async () => {
  const s = await stage();
  const job = await s.create(kinds.Job, 'a', jobWith('a'));
  const { message, causes } = await failureOf(job.apply(jobWith('b')));
  expect(message).toMatch(/^Cannot apply Job \S+ 422 Invalid: spec.template: .{0,80}field is immutable\.$/);
  expect(causes[0].message.length).toBeGreaterThan(1000);

  const env = Array.from({ length: 40 }, (_, i) => ({ name: `A${i}`, valueFrom: {} }));
  const many = await failureOf(s.create(kinds.Deployment, 'a', deploymentWith({ env })));
  expect(many.message).toMatch(/Invalid: spec.template.spec.containers\[0\].env\[0\].*and 35 more\.$/);
});

// Belay has to read the wording of this one reply. If a release of Kubernetes changes it, this is the test that fails.
test('the 500 for an apply that does not fit the schema is recognised', async () => {
  const s = await stage();
  const map = await s.create(kinds.ConfigMap, 'a');
  expect(await failureOf(map.apply({ date: {} }))).toMatchObject({ statusCode: 500, reason: 'Invalid' });
});

test('a write that RBAC refuses gets the rule to add, and one that admission refuses does not', async () => {
  const s = await stage();
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(inject('kubeconfig'));
  kubeconfig.users[0].impersonateUser = 'newcomer';
  using newcomer = createClient({ kubeconfig });
  const pod = { metadata: { namespace: s.namespace, name: 'a' }, spec: podSpec };
  expect((await failureOf(newcomer.create(kinds.Pod, pod))).message).toMatch(/403.*Add this RBAC rule/);

  const refusal = await failureOf(
    s.admin.create(kinds.Pod, { ...pod, spec: { ...podSpec, priorityClassName: 'none' } }),
  );
  expect(refusal.statusCode).toBe(403);
  expect(refusal.message).not.toContain('RBAC');
});

test('a creation that may patch but not create gets the rule to add', async () => {
  const s = await stage();
  await s.create(kinds.Role, 'patcher', {
    rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['get', 'patch'] }],
  });
  await s.create(kinds.RoleBinding, 'patcher', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'patcher' },
    subjects: [{ kind: 'User', name: 'patcher' }],
  });
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(inject('kubeconfig'));
  kubeconfig.users[0].impersonateUser = 'patcher';
  using patcher = createClient({ kubeconfig });
  const metadata = { namespace: s.namespace, name: 'a' };
  // The authorizer learns of the Role from a cache of its own.
  await expect.poll(() => patcher.get(kinds.ConfigMap, metadata).catch(() => 'denied')).toBeUndefined();
  const { message } = await failureOf(patcher.create(kinds.ConfigMap, { metadata }));
  expect(message).toMatch(/Add this RBAC rule to a Role.* user: .*"create"/);
});

test("a 403 that has lost the server's headers gets the rule to add, with a caveat", async () => {
  const s = await stage();
  const map = await s.client.pin(kinds.ConfigMap, (await s.create(kinds.ConfigMap, 'a')).object.metadata);
  const body = JSON.stringify({ kind: 'Status', reason: 'Forbidden', message: 'User "x" cannot patch it' });
  s.proxy.intercept({ verb: 'patch' }, (exchange) => exchange.respond({ status: 403, body }));
  const { message } = await failureOf(map.patch({ data: { a: '1' } }));
  expect(message).toMatch(/Add this RBAC rule.*unless it is a quota.*"patch"/);
});
