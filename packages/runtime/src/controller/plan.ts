// What a controller touches, worked out once from its definition. The runner watches it, `belay manifests` grants it,
// and `belay dev` and the explorer install its CRDs, so they cannot disagree.
import type { WatchSpec } from '../cache/watch-spec.ts';
import { isKind, type Kind } from '../model/kind.ts';
import { parseSelector, type LabelSelector } from '../model/selector.ts';
import type { Controller, Permission, Selecting, Watched } from './contract.ts';
import { Finalizer } from './finalizer.ts';

/** What the manager adds to each of its controllers' definitions. */
export interface Placement {
  /** For a controller that names none. */
  readonly namespace?: string | undefined;
  readonly shard?: { readonly name: string; readonly labelSelector: LabelSelector } | undefined;
}

/** Each list of watches has one for each namespace, or a single one for the whole cluster. */
export interface ControllerPlan {
  readonly definition: Controller;
  /** The objects to reconcile. */
  readonly selected: readonly WatchSpec[];
  readonly finalizer: Finalizer | undefined;
  /** Terminating objects that carry the finalizer's tracking label, selected or not. */
  readonly tracked: readonly WatchSpec[];
  /** Children, of all the kinds in `owns`. */
  readonly owned: readonly WatchSpec[];
  readonly watched: readonly { readonly definition: Watched; readonly specs: readonly WatchSpec[] }[];
  /** The definition's `permissions`, each for one namespace or for the whole cluster. */
  readonly permissions: readonly (Omit<Permission, 'namespace'> & {
    readonly namespace: string | undefined;
  })[];
  /** `managed` are the controller's own kind and its children's; `others` it merely watches or has permissions for. */
  readonly kinds: { readonly managed: readonly Kind[]; readonly others: readonly Kind[] };
  /** The namespaces that a read of this kind covers. `undefined` stands for the whole cluster. */
  namespacesOf(kind: Kind, wanted?: Selecting['namespace']): (string | undefined)[];
}

export function planOf(definition: Controller, placement: Placement = {}): ControllerPlan {
  const { owns = [], watches = [], permissions = [] } = definition;

  function namespacesOf(kind: Kind, wanted?: Selecting['namespace']) {
    const chosen = [wanted ?? definition.namespace ?? placement.namespace ?? '*'].flat();
    return !kind.namespaced || chosen.includes('*') ? [undefined] : [...new Set(chosen)];
  }
  function specsOf(watched: Watched): WatchSpec[] {
    const { kind, fieldSelector, metadataOnly, optional } = watched;
    const labelSelector = parseSelector(watched.labelSelector).text;
    const spec = { kind, labelSelector, fieldSelector, metadataOnly, optional };
    return namespacesOf(kind, watched.namespace).map((namespace) => ({ ...spec, namespace }));
  }

  const selected = specsOf({
    kind: definition.for,
    labelSelector: parseSelector(definition.labelSelector, placement.shard?.labelSelector).text,
    fieldSelector: definition.fieldSelector,
    optional: definition.optional,
  });
  const finalizer = definition.finalizer
    ? new Finalizer(definition, selected[0]!, placement.shard?.name)
    : undefined;
  const children = owns.map((each) => (isKind(each) ? { kind: each } : each));
  return {
    definition,
    selected,
    finalizer,
    tracked: selected.flatMap((spec) => finalizer?.trackingWatch(spec) ?? []),
    owned: children.flatMap(specsOf),
    watched: watches.map((each) => ({ definition: each, specs: specsOf(each) })),
    permissions: permissions.flatMap((each) =>
      namespacesOf(each.kind, each.namespace).map((namespace) => ({ ...each, namespace })),
    ),
    kinds: {
      managed: [definition.for, ...children.map(({ kind }) => kind)],
      others: [...watches, ...permissions].map(({ kind }) => kind),
    },
    namespacesOf,
  };
}
