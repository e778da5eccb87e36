import { defineKind, kinds, type Kind } from '@belay/runtime';

/** Reads a comma list of built-in kinds (`Secret`, `pods`) and others (`example.com/v1/Widget/widgets`). */
export function parseKinds(list: string): Kind[] {
  const entries = list
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
  if (entries.length === 0)
    throw new TypeError('KINDS names no kind. Set it to, for example, ConfigMap,Secret.');
  return [...new Set(entries.map(parseKind))];
}

function parseKind(entry: string): Kind {
  const builtIn = Object.values(kinds).find(({ kind, plural }) =>
    [kind.toLowerCase(), plural].includes(entry.toLowerCase()),
  );
  if (builtIn) return builtIn;
  const [, apiVersion, kind, plural, cluster] =
    /^([^/]+\/[^/]+)\/([^/]+)\/([^/]+)(\/cluster)?$/.exec(entry) ?? [];
  if (apiVersion && kind && plural) return defineKind({ apiVersion, kind, plural, namespaced: !cluster });
  throw new TypeError(
    `KINDS: '${entry}' is not a built-in kind. Write any other as group/version/Kind/plural, ` +
      'and add /cluster if it is cluster-scoped.',
  );
}
