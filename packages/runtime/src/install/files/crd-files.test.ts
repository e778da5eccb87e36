import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readCrds } from './crd-files.ts';

const crd = (kind) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ${kind.toLowerCase()}s.example.com }
spec:
  group: example.com
  names: { kind: ${kind}, plural: ${kind.toLowerCase()}s }
  scope: Namespaced
  versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]
`;
const configMap = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n';
const kustomization = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'belay-crds-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test('the CRDs are picked out of a bundle or a folder, each once', async () => {
  const folder = folderOf({
    'a.yaml': `${configMap}---\n${crd('Apple')}`,
    'b.yaml': `${crd('Apple')}---\n${crd('Pear')}`,
    'kustomization.yaml': kustomization,
  });
  const found = await readCrds([folder]);
  expect(found.map(({ manifest, origin }) => [manifest.spec.names.kind, origin])).toEqual([
    ['Apple', join(folder, 'a.yaml:5')],
    ['Pear', join(folder, 'b.yaml:10')],
  ]);
});

test.each([
  [configMap, /kind ConfigMap, and is not a CustomResourceDefinition\. Give the file that defines/],
  ['replicas: 3\n', /has no kind/],
  [kustomization, /kubectl kustomize/],
  [crd('Pear').replace('/v1', '/v1beta1'), /v1beta1, which Kubernetes removed in 1\.22\. Take/],
  [crd('Pear').replace('Definition', 'Definiton'), /kind must be one of "CustomResourceDefinition"/],
  [crd('Pear').replace('Namespaced', 'namespaced'), /spec\.scope must be/],
  [crd('Pear').replace('name: pears', 'name: pear'), /metadata\.name must be one of "pears\.example\.com"/],
  [crd('Pear').replace('openAPIV3', 'openApiV3'), /spec\.versions\[0\]\.schema\.openAPIV3Schema .* missing/],
  [crd('Apple').replace('Namespaced', 'Cluster'), /is also at .*good\.yaml:1, and differs/],
])('a file without a usable CRD gets its name, its line and the fix: %#', async (text, problem) => {
  const folder = folderOf({ 'good.yaml': crd('Apple'), 'bad.yaml': `# A comment\n\n${text}` });
  const reading = readCrds([join(folder, 'good.yaml'), join(folder, 'bad.yaml')]);
  await expect(reading).rejects.toThrow(`${join(folder, 'bad.yaml')}:3: `);
  await expect(reading).rejects.toThrow(problem);
});
