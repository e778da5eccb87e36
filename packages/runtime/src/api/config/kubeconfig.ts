import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { BelayError, messageOf } from '../../model/errors.ts';
import { isRecord } from '../../util/options.ts';

export interface ClusterEntry {
  server?: string | undefined;
  'certificate-authority'?: string | undefined;
  'certificate-authority-data'?: string | undefined;
  'insecure-skip-tls-verify'?: boolean | undefined;
  'tls-server-name'?: string | undefined;
  'proxy-url'?: string | undefined;
  extensions?: { name: string; extension: unknown }[];
}

export interface ExecEntry {
  command: string;
  apiVersion?: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  installHint?: string;
  provideClusterInfo?: boolean;
}

export interface UserEntry {
  token?: string;
  tokenFile?: string;
  'token-file'?: string;
  username?: string;
  password?: string;
  'client-certificate'?: string;
  'client-certificate-data'?: string;
  'client-key'?: string;
  'client-key-data'?: string;
  exec?: ExecEntry;
  'auth-provider'?: { name: string; config?: Record<string, string> };
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[] | null>;
}

export interface KubeconfigContext {
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly namespace: string | undefined;
}

const PATH_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile', 'token-file'];

/**
 * Reads and merges kubeconfig files as kubectl does: the first file to define a name wins.
 * client-node's loader refuses a name that two files share, drops `tokenFile` and `as-groups`, and takes
 * more memory than the rest of a controller.
 */
export function readKubeconfig(paths: readonly string[], contextName?: string): KubeconfigContext {
  const where = `The kubeconfig ${paths.join(', ')}`;
  const files = paths.filter((path) => existsSync(path)).map((path) => ({ path, content: readFile(path) }));
  if (!files.length) fail(`${where} does not exist. Fix KUBECONFIG or the \`kubeconfig\` option.`);

  function find(section: 'context' | 'cluster' | 'user', name: unknown): Record<string, unknown> {
    const known = [];
    for (const { path, content } of files) {
      for (const item of [content[`${section}s`]].flat().filter(isRecord)) {
        if (String(item['name']) === String(name)) return withAbsolutePaths(item[section], dirname(path));
        known.push(item['name']);
      }
    }
    fail(`${where} has no ${section} '${String(name)}'. It has: ${known.join(', ') || 'none'}.`);
  }

  const current = contextName ?? files.map(({ content }) => content['current-context']).find(Boolean);
  if (!current) fail(`${where} has no current-context. Choose one with \`kubectl config use-context\`.`);
  const { cluster, user, namespace } = find('context', current);
  return {
    cluster: find('cluster', cluster),
    user: user ? find('user', user) : {},
    namespace: namespace as string | undefined,
  };
}

function readFile(path: string): Record<string, unknown> {
  let text;
  try {
    const bytes = readFileSync(path);
    // PowerShell's `>` writes UTF-16.
    text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch (error) {
    fail(`Cannot read the kubeconfig ${path}: ${messageOf(error)}`);
  }
  const document = parseDocument(text, { merge: true, uniqueKeys: false });
  // The parser's own message quotes the line, which may hold a token.
  const error = document.errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
  if (error)
    fail(`The kubeconfig ${path} is not valid YAML: ${error.code} on line ${error.linePos?.[0].line}.`);
  const content: unknown = document.toJS() ?? {};
  if (!isRecord(content)) fail(`${path} is not a kubeconfig: it should hold clusters, users and contexts.`);
  return content;
}

function withAbsolutePaths(entry: unknown, folder: string): Record<string, unknown> {
  const result = isRecord(entry) ? { ...entry } : {};
  for (const key of PATH_FIELDS) {
    const path = result[key];
    if (path && typeof path === 'string') result[key] = resolve(folder, path);
  }
  const { exec } = result as UserEntry;
  if (exec?.command?.includes('/')) result['exec'] = { ...exec, command: resolve(folder, exec.command) };
  return result;
}

function fail(message: string): never {
  throw new BelayError('BELAY_CONFIG', message);
}
