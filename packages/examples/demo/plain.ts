// Each job as it is usually written with @kubernetes/client-node. Each looks right, and has a race.
import * as k8s from '@kubernetes/client-node';

const mergePatch = k8s.setHeaderOptions('Content-Type', k8s.PatchStrategy.MergePatch);

export async function expire(
  config: k8s.KubeConfig,
  namespace: string,
  name: string,
  ttlMs: number,
  now: () => number,
) {
  const core = config.makeApiClient(k8s.CoreV1Api);
  for (;;) {
    const map = await core.readNamespacedConfigMap({ namespace, name });
    const deadline = map.metadata!.creationTimestamp!.getTime() + ttlMs;
    if (now() >= deadline) {
      await core.deleteNamespacedConfigMap({ namespace, name });
      return;
    }
    const requeueAfter = deadline - now();
    if (requeueAfter <= 0) return; // as in controller-runtime, this means "do not requeue"
    await new Promise((resolve) => setTimeout(resolve, requeueAfter));
  }
}

export async function join(
  config: k8s.KubeConfig,
  namespace: string,
  name: string,
  key: string,
  user: string,
) {
  const core = config.makeApiClient(k8s.CoreV1Api);
  const account = await core.readNamespacedServiceAccount({ namespace, name });
  const body = { metadata: { annotations: { [key]: `${account.metadata?.annotations?.[key]},${user}` } } };
  await core.patchNamespacedServiceAccount({ namespace, name, body }, mergePatch);
}

export async function install(
  config: k8s.KubeConfig,
  manifest: k8s.KubernetesObject,
  approve: () => Promise<void>,
) {
  await approve();
  const objects = k8s.KubernetesObjectApi.makeApiClient(config);
  await objects.patch(manifest, undefined, undefined, 'installer', true, k8s.PatchStrategy.ServerSideApply);
}

export async function installCrd(config: k8s.KubeConfig, body: k8s.V1CustomResourceDefinition) {
  const crd = await config.makeApiClient(k8s.ApiextensionsV1Api).createCustomResourceDefinition({ body });
  const established = crd.status?.conditions?.some(
    ({ type, status }) => type === 'Established' && status === 'True',
  );
  if (!established) throw new Error('not established');
}
