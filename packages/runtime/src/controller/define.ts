import { aKind, isKind } from '../model/kind.ts';
import type { KubeObject } from '../model/objects.ts';
import * as is from '../util/options.ts';
import { isLabelKey, parseSelector } from '../model/selector.ts';
import { aFieldManager, aSelector, assertSupportedNode } from '../client/client.ts';
import { RBAC_VERBS } from '../api/request.ts';
import type { Controller, ControllerDefinition, Selecting } from './contract.ts';
import { trackingLabel } from './finalizer.ts';

const aNamespace = is.either(is.oneOf('*'), is.matching(is.DNS_LABEL, 'that names a namespace'));
const namespaces: is.Rule = {
  test: (value) => [value].flat().length > 0 && [value].flat().every(aNamespace.test),
  expected: "a namespace, an array of them, or '*' for all",
};
const selecting = {
  namespace: namespaces,
  namespaceSelector: aSelector,
  labelSelector: aSelector,
  fieldSelector: is.string,
  optional: is.boolean,
};

const rules = {
  name: is.required(
    is.matching(/^[A-Za-z0-9][\w.-]{0,62}$/, "of at most 63 letters, digits, '-', '_' and '.'"),
  ),
  for: is.required(aKind),
  reconcile: is.required(is.func),
  ...selecting,
  finalizer: {
    // Custom resources also take a name without a slash, and a ported operator must keep the one that it has.
    test: (value: unknown) =>
      typeof value === 'string' && /[./]/.test(value) && isLabelKey(trackingLabel(value)),
    expected: "a name with a domain, such as 'example.com/cleanup'",
  },
  finalize: is.func,
  removed: is.func,
  filter: is.func,
  owns: is.listOf(is.object),
  watches: is.listOf(is.object),
  triggers: is.withMethod(
    'pipe',
    'an RxJS Observable (join several with merge, and wrap a generator in defer)',
  ),
  needsLeaderElection: is.boolean,
  concurrency: is.integer(1),
  timeoutMs: is.milliseconds,
  backoff: is.object,
  fieldManager: aFieldManager,
  permissions: is.listOf(is.object),
};

export function defineController<T, Others extends readonly unknown[] = []>(
  options: ControllerDefinition<T, Others>,
): Controller {
  // A program that starts its manager `if (import.meta.main)` gets no further than this on a Node that lacks it.
  assertSupportedNode();
  const where = is.text.test(options?.name) ? `Controller '${options.name}'` : 'defineController';
  is.checkOptions(where, options, rules);
  const controller = { ...options } as unknown as Controller;
  const { owns = [], watches = [], permissions = [], backoff = {} } = controller;

  if (!controller.finalizer !== !controller.finalize) {
    throw new TypeError(`${where}: 'finalizer' and 'finalize' go together. Give both, or neither.`);
  }
  checkSelecting(where, controller, controller.for.namespaced);
  is.checkOptions(`${where}, backoff`, backoff, {
    baseMs: is.milliseconds,
    maxMs: is.milliseconds,
    retriesPerSecond: is.positive,
    burst: is.integer(1),
  });
  if ((backoff.baseMs ?? 0) > (backoff.maxMs ?? Infinity)) {
    throw new TypeError(`${where}, backoff: 'baseMs' must not be above 'maxMs'.`);
  }
  for (const owned of owns) {
    if (isKind(owned)) continue;
    is.checkOptions(`${where}, owns`, owned, {
      kind: is.required(aKind),
      labelSelector: aSelector,
      optional: is.boolean,
    });
    parseSelector(owned.labelSelector);
  }
  for (const watched of watches) {
    if (isKind(watched))
      throw new TypeError(
        `${where}, watches: write { kind }, with a map if you need one, not the kind alone.`,
      );
    is.checkOptions(`${where}, watches`, watched, {
      kind: is.required(aKind),
      ...selecting,
      filter: is.func,
      map: is.func,
      metadataOnly: is.boolean,
    });
    if (watched.metadataOnly && !watched.map)
      throw new TypeError(
        `${where}, watches: metadataOnly needs a map, since ctx.get and ctx.list use whole objects.`,
      );
    checkSelecting(`${where}, watches`, watched, watched.kind.namespaced);
  }
  for (const permission of permissions) {
    const verbs = is.required(is.listOf(is.oneOf(...RBAC_VERBS)));
    is.checkOptions(`${where}, permissions`, permission, {
      kind: is.required(aKind),
      verbs,
      subresource: is.text,
      namespace: namespaces,
    });
  }
  return Object.freeze(controller);
}

function checkSelecting(where: string, selecting: Selecting, namespaced: boolean): void {
  const { namespace, namespaceSelector, labelSelector } = selecting;
  parseSelector(labelSelector);
  if (!namespaced && namespace !== undefined && namespace !== '*') {
    throw new TypeError(`${where}: this kind is cluster-scoped, so remove 'namespace'.`);
  }
  if (namespaceSelector === undefined) return;
  if (!namespaced) {
    throw new TypeError(
      `${where}: this kind is cluster-scoped, so remove 'namespaceSelector'. 'labelSelector' selects by its own labels.`,
    );
  }
  if (namespace !== undefined)
    throw new TypeError(`${where}: give 'namespace' or 'namespaceSelector', not both.`);
  if (!parseSelector(namespaceSelector).text) {
    throw new TypeError(
      `${where}: an empty 'namespaceSelector' would select every namespace. If you mean that, write namespace: '*'.`,
    );
  }
}

/** A filter that ignores changes to status and metadata. Kinds without a generation always pass. */
export function generationChanged({ metadata }: KubeObject, previous: KubeObject | undefined): boolean {
  return metadata.generation === undefined || metadata.generation !== previous?.metadata.generation;
}
