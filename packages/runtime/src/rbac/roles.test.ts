import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineController, defineResource, kinds } from '../index.ts';
import { UNKNOWN } from '../cli/manifests/env.ts';
import { needsOf } from '../cli/manifests/needs.ts';
import { rbacFor } from './roles.ts';

const names = { apiVersion: 'example.com/v1', kind: 'Widget', plural: 'widgets', namespaced: true };
const Widget = defineResource({ ...names, spec: z.object({}), status: z.object({}) });
const { ConfigMap, Event, Node, Pod, Secret } = kinds;
const READ = 'get,list,watch';

/** One line for each resource: where, what, and the verbs. */
function rules(definition, options = {}, pod = true) {
  const controllers = [defineController({ name: 'c', for: ConfigMap, reconcile() {}, ...definition })];
  const { grants } = needsOf({ name: 'op', controllers, ...options }, { namespace: 'home', pod });
  return rbacFor(grants, { name: 'op', namespace: 'home' })
    .flatMap(({ metadata, rules = [] }) =>
      rules.flatMap(({ resources, resourceNames, verbs }) =>
        resources.map((each) =>
          [metadata.namespace ?? '*', each, resourceNames, verbs].filter(Boolean).join(' '),
        ),
      ),
    )
    .sort((a, b) => (a < b ? -1 : 1));
}

test('a plain controller may only read its kind, and only in its namespaces', () => {
  expect(rules({})).toEqual([`* configmaps ${READ}`]);
  expect(
    rules({ namespace: ['a', 'b'], watches: [{ kind: Node }, { kind: Secret, namespace: 'c' }] }),
  ).toEqual([`* nodes ${READ}`, `a configmaps ${READ}`, `b configmaps ${READ}`, `c secrets ${READ}`]);
});

test('a finalizer, a status and children each bring their own verbs', () => {
  expect(rules({ for: Widget, finalizer: 'example.com/f', finalize() {}, owns: [Pod] })).toEqual([
    `* pods ${READ},create,update,patch,delete`,
    `* widgets ${READ},update`,
    '* widgets/finalizers update',
    '* widgets/status update,patch',
  ]);
  expect(rules({ for: defineResource({ ...names, spec: z.object({}) }) })).toEqual([`* widgets ${READ}`]);
});

test("a declared write brings the get that explains a refusal, and a create brings the apply's patch", () => {
  const permissions = [
    { kind: Secret, verbs: ['create'], namespace: 'a' },
    { kind: Pod, verbs: ['create'], subresource: 'eviction' },
    { kind: Event, verbs: ['create'] },
  ];
  expect(rules({ permissions })).toEqual([
    `* configmaps ${READ}`,
    '* events create,patch',
    '* pods get',
    '* pods/eviction create',
    'a secrets get,create,patch',
  ]);
});

test('a review brings nothing more, and a token or a log only the get that pins it', () => {
  const permissions = [
    { kind: kinds.TokenReview, verbs: ['create'] },
    { kind: kinds.LocalSubjectAccessReview, verbs: ['create'] },
    { kind: kinds.ServiceAccount, verbs: ['create'], subresource: 'token' },
    { kind: Pod, verbs: ['get'], subresource: 'log' },
  ];
  expect(rules({ namespace: 'a', permissions })).toEqual([
    '* tokenreviews create',
    `a configmaps ${READ}`,
    'a localsubjectaccessreviews create',
    'a pods get',
    'a pods/log get',
    'a serviceaccounts get',
    'a serviceaccounts/token create',
  ]);
});

test("Leases and CRDs are limited to the manager's own", () => {
  const shard = { name: 'east', labelSelector: 'zone=east' };
  expect(rules({}, { crds: [Widget], leaderElection: { namespace: 'locks' }, shard })).toEqual([
    `* configmaps ${READ}`,
    '* customresourcedefinitions widgets.example.com get,create,patch',
    'locks leases create',
    'locks leases op-east get,update',
  ]);
  expect(rules({}, { leaderElection: { buckets: 2 }, shard }).slice(1)).toEqual([
    'home leases bucket0.op-east,bucket1.op-east,leader.op-east get,update',
    'home leases create',
    'home leases op-east get,update,patch',
  ]);
});

test('a watch of one name is limited to it, unless only the Pod will know that name', () => {
  for (const name of ['a', 'undefined'])
    expect(rules({ fieldSelector: `metadata.name=${name}` })).toEqual([`* configmaps ${name} ${READ}`]);
  for (const fieldSelector of ['metadata.name!=a', `metadata.name=${UNKNOWN}-x`])
    expect(rules({ fieldSelector })).toEqual([`* configmaps ${READ}`]);
});

test("a sidecar stays in its Pod's namespace, and reads Pods only if it is told of its own", () => {
  expect(rules({}, { sidecar: true })).toEqual([`home configmaps ${READ}`, `home pods ${READ}`]);
  expect(rules({}, { sidecar: true }, false)).toEqual([`home configmaps ${READ}`]);
});

test('joining grants into rules neither adds a right nor loses one', async () => {
  const choices = {
    group: ['', 'apps'],
    resource: ['x', 'y'],
    verb: ['get', 'patch'],
    namespace: [undefined, 'a', 'b'],
    name: [undefined, 'm', 'n'],
  };
  const aGrant = fc.record(
    Object.fromEntries(Object.entries(choices).map(([key, all]) => [key, fc.constantFrom(...all)])),
  );
  const property = fc.property(
    fc.array(aGrant, { size: 'medium', maxLength: 25 }),
    aGrant,
    (grants, asked) => {
      const covers = (given, key) => given === undefined || [given].flat().includes(asked[key]);
      const granted = grants.some((grant) => Object.keys(choices).every((key) => covers(grant[key], key)));
      const allowed = rbacFor(grants, { name: 'op', namespace: 'a' }).some(({ metadata, rules = [] }) =>
        rules.some(
          (rule) =>
            covers(metadata.namespace, 'namespace') &&
            covers(rule.apiGroups, 'group') &&
            covers(rule.resources, 'resource') &&
            covers(rule.verbs, 'verb') &&
            covers(rule.resourceNames, 'name'),
        ),
      );
      expect(allowed).toBe(granted);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
