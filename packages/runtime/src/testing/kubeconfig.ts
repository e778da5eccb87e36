import { stringify } from 'yaml';

/** A kubeconfig with one context, which trusts `cert` alone. */
export function kubeconfigText(context: {
  url: string;
  cert: string;
  user: object;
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
