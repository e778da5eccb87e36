import { explore } from '@belay/runtime/testing';
import { ApiextensionsV1Api, CoreV1Api, KubeConfig, setHeaderOptions } from '@kubernetes/client-node';
import { expect, inject } from 'vitest';

export const asMergePatch = setHeaderOptions('Content-Type', 'application/merge-patch+json');
export const asApply = setHeaderOptions('Content-Type', 'application/apply-patch+yaml');

/** Clients that know nothing of Belay. */
export function plainClients(kubeconfig) {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  return { core: config.makeApiClient(CoreV1Api), extensions: config.makeApiClient(ApiextensionsV1Api) };
}

export const exploreHere = (scenario) =>
  explore({ controlPlane: { kubeconfig: inject('kubeconfig') }, onProgress() {}, ...scenario });

/** Explores a correct controller. A clean report counts only if runs were made, so it takes a least number. */
export async function expectClean(scenario, leastRuns) {
  const report = await exploreHere(scenario);
  expect(report.findings).toEqual([]);
  // Timing decides whether a few requests are made at all.
  expect(report.skipped.length, JSON.stringify(report.skipped)).toBeLessThan(report.runs / 10);

  expect(report.complete).toBe(true);
  expect(report.runs).toBeGreaterThanOrEqual(leastRuns);
}

export const strikes = ({ findings }) => findings.map(({ fault, request }) => `${fault}: ${request}`);

/** Every run that went wrong, whichever finding it was counted under. */
export const replays = ({ findings }) =>
  findings.flatMap(({ replay, alsoFoundBy }) => [replay, ...alsoFoundBy]);

export const reader =
  ({ client, namespace }) =>
  async (kind, name) =>
    (await client.get(kind, { namespace, name }))?.object;

export const creator =
  ({ client, namespace }) =>
  (kind, name, { metadata, ...fields } = {}) =>
    client.create(kind, { ...fields, metadata: { namespace, name, ...metadata } });
