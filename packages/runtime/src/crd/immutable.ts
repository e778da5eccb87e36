import { RULES, type Structural } from './schema.ts';

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/**
 * The server skips `self == oldSelf` when either side is absent, so two writes, a removal and an addition, would
 * change an immutable field. This forbids removing one, or anything that holds one.
 * Returns the paths of the immutable fields, from `schema` down.
 */
export function keepImmutableFields(schema: Structural): string[][] {
  if (schema[RULES]?.some(({ rule }) => /^\s*self\s*==\s*oldSelf\s*$/.test(rule))) return [[]];
  // Entries of a list or a record may come and go.
  const entry = schema.items ?? schema.additionalProperties;
  if (entry) keepImmutableFields(entry);

  return Object.entries(schema.properties ?? {}).flatMap(([name, child]) => {
    const paths = keepImmutableFields(child).map((below) => [name, ...below]);
    const mayVanish = child['nullable'] || !schema.required?.includes(name);
    const nameable = paths.filter((path) => path.every((part) => /^[a-zA-Z_./-][\w./-]*$/.test(part)));
    for (const path of mayVanish ? nameable : []) {
      const rule = `!(${has('oldSelf', path)}) || (${has('self', path)})`;
      const message = `${path.join('.')} cannot be removed once it is set`;
      schema[RULES] = [...(schema[RULES] ?? []), { rule, message }];
    }
    return paths;
  });
}

function has(root: string, path: string[]): string {
  const names = path.map((name) =>
    RESERVED.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (text) => `__${ESCAPES[text]}__`),
  );
  return names.map((_, i) => `has(${[root, ...names.slice(0, i + 1)].join('.')})`).join(' && ');
}
