import { expect, inject, test } from 'vitest';
import { kubectl } from './kubectl.ts';

const kubeconfig = inject('kubeconfig');

test('a new namespace takes Pods and ConfigMaps without a controller manager', async () => {
  await kubectl(kubeconfig, 'create namespace kit-fresh');
  expect(await kubectl(kubeconfig, '-n kit-fresh run a --image=none')).toBe('pod/a created');
  expect(await kubectl(kubeconfig, '-n kit-fresh create configmap a')).toBe('configmap/a created');
});

test('RBAC is on', async () => {
  await expect(kubectl(kubeconfig, 'get secrets --as=nobody')).rejects.toThrow('Forbidden');
});
