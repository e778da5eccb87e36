import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse, stringify } from 'yaml';

type Entry = Record<string, unknown>;

/** A kubeconfig with one context, which trusts `cert` alone. */
export function kubeconfigText(context: {
  url: string;
  cert: string;
  user: Entry;
  namespace?: string | undefined;
}): string {
  const { url, cert, user, namespace } = context;
  const name = 'belay-test';
  const cluster = { server: url, 'certificate-authority-data': btoa(cert) };
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  });
}

/** The current context of a kubeconfig: how to reach its server, and who the caller is. */
export function readCurrentContext(path: string) {
  const config = readYaml(path);
  const find = (section: string, name: unknown): Entry => {
    const entries = config[`${section}s`];
    const named = Array.isArray(entries) ? (entries as Entry[]) : [];
    const entry = named.find((candidate) => candidate['name'] === name)?.[section];
    if (entry) return entry as Entry;
    throw new Error(`${path} has no ${section} for its current-context. Set one with kubectl.`);
  };
  const context = find('context', config['current-context']);
  const cluster = find('cluster', context['cluster']);
  const user = find('user', context['user']);

  const text = (entry: Entry, key: string) => entry[key] as string | undefined;
  const file = (entry: Entry, key: string) =>
    text(entry, key) && resolve(dirname(path), text(entry, key) ?? '');
  const server = URL.parse(text(cluster, 'server') ?? '');
  if (server?.protocol !== 'https:') throw new Error(`The server in ${path} must be an https URL.`);
  const caData = text(cluster, 'certificate-authority-data');
  const caFile = file(cluster, 'certificate-authority');
  return {
    server,
    tls: {
      ca: caData ? Buffer.from(caData, 'base64') : caFile && readFileSync(caFile),
      servername: text(cluster, 'tls-server-name'),
      rejectUnauthorized: cluster['insecure-skip-tls-verify'] !== true,
    },
    user: { ...user, tokenFile: file(user, 'tokenFile') } as Entry,
    namespace: text(context, 'namespace'),
  };
}

function readYaml(path: string): Entry {
  const source = readFileSync(path, 'utf8');
  try {
    return (parse(source, { logLevel: 'error' }) ?? {}) as Entry;
  } catch {
    // The parser's own message quotes the line, which may hold a token.
    throw new Error(`${path} is not valid YAML. Check it with kubectl config view.`);
  }
}
