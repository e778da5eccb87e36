import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import type { UserEntry } from '../../api/config/entries.ts';
import { readKubeconfig } from '../../api/config/kubeconfig.ts';

/** A kubeconfig with one context, which trusts `cert` alone. */
export function kubeconfigText(context: {
  url: string;
  cert: string;
  user: UserEntry;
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
  const { cluster, user, namespace } = readKubeconfig([path]);
  const server = URL.parse(cluster.server ?? '');
  if (server?.protocol !== 'https:') throw new Error(`The server in ${path} must be an https URL.`);
  const { 'certificate-authority-data': caData, 'certificate-authority': caFile } = cluster;
  const tls = {
    ca: caData ? Buffer.from(caData, 'base64') : caFile && readFileSync(caFile),
    servername: cluster['tls-server-name'],
    rejectUnauthorized: cluster['insecure-skip-tls-verify'] !== true,
  };
  return { server, tls, user, namespace };
}
