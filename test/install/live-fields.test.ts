import { kinds, prepareInstall } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { kubectl } from '../kit/kubectl.ts';
import { deploymentWith } from '../support/children.ts';
import { actions, arrange, failure } from './fixtures.ts';

const metadata = { name: 'a' };
const deployment = (pod = {}, spec = {}) => ({
  ...deploymentWith({}, pod, spec),
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata,
});

test.for(['the installer', 'kubectl apply --server-side'])(
  'a service account that %s set goes when the manifest drops it',
  async (writer) => {
    const { install, plan, get, namespace } = await arrange();
    const first = deployment({ serviceAccountName: 'admin' });
    if (writer === 'the installer') await install(first);
    else
      await kubectl(inject('kubeconfig'), `-n ${namespace} apply --server-side -f -`, JSON.stringify(first));

    const planned = await plan(deployment());
    expect(planned.steps[0].removes).toContain('.spec.template.spec.serviceAccountName');
    await planned.apply();
    expect((await get('a', kinds.Deployment)).object.spec.template.spec).not.toHaveProperty(
      'serviceAccountName',
    );
    expect(actions(await plan(deployment()))).toEqual(['unchanged a']);
  },
);

test('a default that stands in the way is named, and a manifest that is itself invalid gets no such advice', async () => {
  const { install, plan, get } = await arrange();
  await install(deployment());
  const recreating = deployment({}, { strategy: { type: 'Recreate' } });
  expect((await failure(plan(recreating))).message).toContain(
    'The live field .spec.strategy.rollingUpdate stands in the way. No other manager owns it',
  );
  expect((await failure(plan(deployment({}, { replicas: -1 })))).message).not.toContain('in the way');

  await (await get('a', kinds.Deployment)).update(({ spec }) => void (spec.strategy = { type: 'Recreate' }));
  await install(recreating);
});

test("another manager's field that stands in the way is named with the takeover that removes it", async () => {
  const { install, plan, get, client, namespace } = await arrange();
  const service = { apiVersion: 'v1', kind: 'Service', metadata, spec: { ports: [{ port: 80 }] } };
  await install(service);
  await (await get('a', kinds.Service)).update(({ spec }) => void (spec.ports[0].port = 8080));
  expect((await failure(plan(service))).message).toMatch(
    /\.spec\.ports\[.*8080.*\] stands in the way, and belongs to "rival". Install with --take-fields-from "rival"/,
  );

  await (await prepareInstall(client, [service], { namespace, takeFieldsFrom: ['rival'] })).apply();
  expect((await get('a', kinds.Service)).object.spec.ports).toMatchObject([{ port: 80 }]);
});
