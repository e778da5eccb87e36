// Reads and merges kubeconfig files as kubectl does. client-node has a loader too, but it refuses a name that two files
// share, drops `tokenFile` and `as-groups`, and takes more memory than the rest of a controller.
// A kubeconfig holds secrets, so errors here name a file, a line or a field, and never quote a value.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { BelayError, messageOf } from '../../model/errors.ts';
import { isRecord } from '../../util/options.ts';
import { decodeText } from '../../util/text.ts';
import { readYaml } from '../../util/yaml/read.ts';
import { wrongFieldIn, PATH_FIELDS, TEXT_KEYS, type Entries, type KubeconfigContext } from './entries.ts';

const MAX_MEBIBYTES = 32;

type Section = keyof Entries;

interface File {
  readonly path: string;
  readonly content: Record<string, unknown>;
}

/** The first file to define a name wins. `warnings` are about things that kubectl refuses and Belay gets past. */
export function readKubeconfig(
  paths: readonly string[],
  contextName?: string,
): KubeconfigContext & { readonly name: string; readonly warnings: string[] } {
  const where = `The kubeconfig ${paths.join(', ')}`;
  const files = [...new Set(paths)].filter((path) => existsSync(path)).map(readFile);
  if (!files.length) fail(`${where} does not exist. Fix KUBECONFIG or the \`kubeconfig\` option.`);

  function find<S extends Section>(section: S, name: string): Entries[S] | undefined {
    for (const file of files) {
      const item = itemsOf(file, section).find((each) => each.name === name);
      if (!item) continue;
      const entry = item[section] ?? {};
      const wrongField = wrongFieldIn(section, entry);
      if (wrongField) fail(`In the ${section} '${name}' of the kubeconfig ${file.path}, ${wrongField}.`);
      return withAbsolutePaths(entry, dirname(file.path));
    }
    return undefined;
  }
  function missing(section: Section, name: string): never {
    const known = files.flatMap((file) => itemsOf(file, section).map((item) => item.name));
    fail(`${where} has no ${section} '${name}'. It has: ${known.join(', ') || 'none'}.`);
  }

  const current = contextName ?? files.map(({ content }) => content['current-context']).find(Boolean);
  if (!current || typeof current !== 'string')
    fail(`${where} has no current-context. Choose one with \`kubectl config use-context\`.`);
  const context = find('context', current) ?? missing('context', current);
  const cluster = find('cluster', context.cluster ?? '') ?? missing('cluster', context.cluster ?? '');
  const user = context.user ? find('user', context.user) : {};
  // Over plain HTTP, as to `kubectl proxy`, no credentials are needed, so a context may name a user that has gone.
  if (!user && /^https:/i.test(cluster.server ?? '')) missing('user', context.user!);
  return {
    name: current,
    cluster,
    user: user ?? {},
    namespace: context.namespace || undefined,
    warnings: files.flatMap(repeatedNames),
  };
}

function readFile(path: string): File {
  let content;
  try {
    if (statSync(path).size > MAX_MEBIBYTES * 2 ** 20)
      throw new Error(`${path} is over ${MAX_MEBIBYTES} MiB.`);
    // As in kubectl, only the first document counts.
    const [document] = readYaml(decodeText(readFileSync(path)), path, { lenient: true, textKeys: TEXT_KEYS });
    content = document?.value ?? {};
  } catch (error) {
    const message = messageOf(error);
    fail(
      `Cannot read the kubeconfig ${(error as NodeJS.ErrnoException).code ? `${path}: ${message}` : message}`,
    );
  }
  if (!isRecord(content)) fail(`${path} is not a kubeconfig: it should hold clusters, users and contexts.`);
  return { path, content };
}

function itemsOf({ content }: File, section: Section) {
  return [content[`${section}s`]]
    .flat()
    .filter(
      (item): item is Record<string, unknown> & { name: string } =>
        isRecord(item) && typeof item['name'] === 'string',
    );
}

function repeatedNames(file: File): string[] {
  return (['cluster', 'user', 'context'] as const).flatMap((section) =>
    [...Map.groupBy(itemsOf(file, section), ({ name }) => name)]
      .filter(([, items]) => items.length > 1)
      .map(
        ([name]) =>
          `The kubeconfig ${file.path} defines the ${section} '${name}' more than once. ` +
          'The first is used, but kubectl refuses such a file: remove or rename the others.',
      ),
  );
}

/** Paths are relative to the file that holds them. A bare command is looked up on PATH. */
function withAbsolutePaths(entry: object, folder: string): object {
  const result: Record<string, unknown> = { ...entry };
  for (const key of PATH_FIELDS) {
    const path = result[key];
    if (path && typeof path === 'string') result[key] = resolve(folder, path);
  }
  const { exec } = result;
  if (isRecord(exec) && typeof exec['command'] === 'string' && basename(exec['command']) !== exec['command'])
    result['exec'] = { ...exec, command: resolve(folder, exec['command']) };
  return result;
}

function fail(message: string): never {
  throw new BelayError('BELAY_CONFIG', message);
}
