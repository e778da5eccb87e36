// The objects that let the API server reach the webhooks: a Service and a PodDisruptionBudget.
import { SERVICE_PORT } from '../../webhooks/site.ts';
import type { Needs } from './needs.ts';
import { isLoopback, labelsOf, replicasOf, WEBHOOK_PORT_NAME, type Settings } from './workload.ts';

/** A Service, and with several replicas a budget that keeps a drain of nodes from evicting them all at once. */
export function serviceParts(needs: Needs, settings: Settings): object[] {
  const { webhooks } = needs;
  if (!webhooks) return [];
  const { site, host, port } = webhooks;
  if (port === needs.port)
    throw new Error(`The webhooks and the probes would both listen on ${port}. Change one of the two ports.`);
  if (!site.url && isLoopback(host))
    throw new Error(`A Service could not reach webhooks on ${host}. Remove 'host' from webhookServer.`);

  const { name, namespace } = settings;
  const labels = labelsOf(settings);
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: site.serviceName, namespace, labels },
    // By name, so that old and new Pods both get calls while a change of port rolls out.
    spec: { selector: labels, ports: [{ name: 'https', port: SERVICE_PORT, targetPort: WEBHOOK_PORT_NAME }] },
  };
  const budget = {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name, namespace, labels },
    // A Pod that is not ready gets no calls, so it must not hold up a drain.
    spec: { maxUnavailable: 1, unhealthyPodEvictionPolicy: 'AlwaysAllow', selector: { matchLabels: labels } },
  };
  return [...(site.url ? [] : [service]), ...(replicasOf(needs, settings) > 1 ? [budget] : [])];
}
