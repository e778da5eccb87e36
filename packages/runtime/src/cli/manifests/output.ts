import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, isScalar, visit } from 'yaml';
import { decodeText } from '../../util/text.ts';
import type { Parts } from './parts.ts';
import { WORKLOAD_KINDS, type Settings } from './workload.ts';

const HEADER = '# Written by `belay manifests`. Change the definitions or use an overlay, not this file.\n';
const FILES = [
  'crds.yaml',
  'rbac.yaml',
  'deployment.yaml',
  'sidecar.yaml',
  'webhooks.yaml',
  'kustomization.yaml',
];

export function toYaml(objects: readonly object[], needsQuotes?: (text: string) => boolean): string {
  const texts = objects.map((object) => {
    // kubectl takes `on` and `0644` for a boolean and a number, so they need quotes.
    const document = new Document(object, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
    visit(document, {
      Seq: (_, list) => void (list.flow = list.items.every(isScalar)),
      Scalar(_, scalar) {
        if (typeof scalar.value === 'string' && needsQuotes?.(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
      },
    });
    // The library's other way of writing double quotes garbles a line that holds only a space.
    return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
  });
  return texts.join('---\n');
}

/** Writes a kustomize base, or for a sidecar a component. It replaces only files that it wrote itself. */
export function writeBase(
  folder: string,
  parts: Parts,
  sidecar: boolean,
  { name, workload }: Settings,
): void {
  const files = new Map([
    ['crds.yaml', parts.crds],
    ['rbac.yaml', parts.rbac],
    ['deployment.yaml', sidecar ? [] : parts.workload],
    ['webhooks.yaml', parts.webhooks],
  ]);
  const resources = [...files.keys()].filter((file) => files.get(file)!.length > 0);
  if (sidecar) {
    const target = workload ?? {
      kind: Object.keys(WORKLOAD_KINDS).join('|'),
      labelSelector: `sidecar/${name}`,
    };
    const patches = [{ path: 'sidecar.yaml', target }];
    files.set('sidecar.yaml', parts.workload);
    files.set('kustomization.yaml', [
      { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', resources, patches },
    ]);
  } else {
    files.set('kustomization.yaml', [
      { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources },
    ]);
  }

  mkdirSync(folder, { recursive: true });
  const present = readdirSync(folder).filter((file) => FILES.includes(file));
  const isOurs = (file: string) => decodeText(readFileSync(join(folder, file))).includes(HEADER.trim());
  const foreign = present.find((file) => files.get(file)?.length && !isOurs(file));
  if (foreign)
    throw new Error(`${join(folder, foreign)} was not written by this command. Choose another --output.`);
  for (const file of FILES) {
    const objects = files.get(file) ?? [];
    if (objects.length > 0) writeFileSync(join(folder, file), HEADER + toYaml(objects));
    else if (present.includes(file) && isOurs(file)) rmSync(join(folder, file));
  }
}
