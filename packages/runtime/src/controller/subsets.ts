import type { Subset } from '../cache/informer.ts';
import { isKind, type Kind } from '../model/kind.ts';
import { parseSelector, type LabelSelector } from '../model/selector.ts';
import type { Controller, Selecting, Watched } from './contract.ts';

/** What the manager adds to each of its controllers' definitions. */
export interface Placement {
  /** For a controller that names none. */
  readonly namespace?: string | undefined;
  readonly shard?: { readonly name: string; readonly labelSelector: LabelSelector } | undefined;
}

/** One entry for each watch that is needed; `undefined` stands for the whole cluster. */
export function namespacesOf(kind: Kind, ...choices: Selecting['namespace'][]): (string | undefined)[] {
  const chosen = [choices.find((choice) => choice !== undefined) ?? '*'].flat();
  return !kind.namespaced || chosen.includes('*') ? [undefined] : [...new Set(chosen)];
}

export function primarySubsets(controller: Controller, placement: Placement): Subset[] {
  const { for: kind, fieldSelector } = controller;
  const labelSelector = parseSelector(controller.labelSelector, placement.shard?.labelSelector).text;
  return namespacesOf(kind, controller.namespace, placement.namespace).map((namespace) => ({
    kind,
    namespace,
    labelSelector,
    fieldSelector,
  }));
}

export function secondarySubsets(watched: Watched, controller: Controller, placement: Placement): Subset[] {
  const { kind, fieldSelector, metadataOnly } = watched;
  const labelSelector = parseSelector(watched.labelSelector).text;
  return namespacesOf(kind, watched.namespace, controller.namespace, placement.namespace).map(
    (namespace) => ({ kind, namespace, labelSelector, fieldSelector, metadataOnly }),
  );
}

export function ownedBy({ owns = [] }: Controller): Watched[] {
  return owns.map((owned) => (isKind(owned) ? { kind: owned } : owned));
}
