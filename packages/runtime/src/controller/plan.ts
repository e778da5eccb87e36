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

/** One namespace, those that match a selector, or with neither the whole cluster. */
type Scope = Pick<WatchSpec, 'namespace' | 'namespaceSelector'>;

/** Each list of watches has one for each `Scope`. */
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
  /** The definition's `permissions`, each for one `Scope`. */
  readonly permissions: readonly (Omit<Permission, 'namespace'> & Scope)[];
  /** `managed` are the controller's own kind and its children's; `others` it merely watches or has permissions for. */
  readonly kinds: { readonly managed: readonly Kind[]; readonly others: readonly Kind[] };
  /** What a read of this kind covers: the namespaces that `wanted` names, or else the controller's. */
  scopesOf(kind: Kind, wanted: Selecting): Scope[];
}

export function planOf(definition: Controller, placement: Placement = {}): ControllerPlan {
  const { owns = [], watches = [], permissions = [] } = definition;

  function scopesOf(kind: Kind, wanted: Selecting): Scope[] {
    const { namespace, namespaceSelector } =
      wanted.namespace || wanted.namespaceSelector ? wanted : definition;
    if (kind.namespaced && namespaceSelector)
      return [{ namespace: undefined, namespaceSelector: parseSelector(namespaceSelector).text }];
    const chosen = [namespace ?? placement.namespace ?? '*'].flat();
    const names = !kind.namespaced || chosen.includes('*') ? [undefined] : [...new Set(chosen)];
    return names.map((each) => ({ namespace: each }));
  }
  function specsOf(watched: Watched): WatchSpec[] {
    const { kind, fieldSelector, metadataOnly, optional } = watched;
    const labelSelector = parseSelector(watched.labelSelector).text;
    const spec = { kind, labelSelector, fieldSelector, metadataOnly, optional };
    return scopesOf(kind, watched).map((scope) => ({ ...spec, ...scope }));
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
    permissions: permissions.flatMap(({ namespace, ...each }) =>
      scopesOf(each.kind, { namespace }).map((scope) => ({ ...each, ...scope })),
    ),
    kinds: {
      managed: [definition.for, ...children.map(({ kind }) => kind)],
      others: [...watches, ...permissions].map(({ kind }) => kind),
    },
    scopesOf,
  };
}
