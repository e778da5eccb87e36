import { expect, test } from 'vitest';
import { kinds } from '../model/kinds.ts';
import { planOf } from './plan.ts';

const base = { name: 'test', for: kinds.ConfigMap, reconcile() {} };
const where = (specs) => specs.map(({ kind, namespace = '*' }) => `${kind.kind} ${namespace}`);

test("other kinds follow the controller's namespaces, unless they name their own or have none", () => {
  const watches = [{ kind: kinds.Pod, namespace: '*' }, { kind: kinds.Node }];
  const plan = planOf(
    { ...base, namespace: ['a', 'b', 'a'], owns: [kinds.Secret], watches },
    { namespace: 'pod' },
  );
  expect(where(plan.selected)).toEqual(['ConfigMap a', 'ConfigMap b']);
  expect(where(plan.owned)).toEqual(['Secret a', 'Secret b']);
  expect(where(plan.watched.flatMap(({ specs }) => specs))).toEqual(['Pod *', 'Node *']);
  expect(where(planOf(base, { namespace: 'pod' }).selected)).toEqual(['ConfigMap pod']);
});

test("a shard selects the controller's own objects and not their children, and names the tracking label", () => {
  const shard = { name: 'east', labelSelector: 'zone=east' };
  const plan = planOf(
    { ...base, labelSelector: 'on', finalizer: 'a.example/x', owns: [kinds.Secret] },
    { shard },
  );
  const selectors = [plan.selected, plan.owned, plan.tracked].map(([spec]) => spec.labelSelector);
  expect(selectors).toEqual(['on,zone=east', '', 'tracked.a.example/x=east']);
});

test('without a selector no object can be lost from sight, so a finalizer needs no second watch', () => {
  expect(planOf({ ...base, finalizer: 'a.example/x' }).tracked).toEqual([]);
});
