import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { BelayError } from '../../model/errors.ts';
import { credentialFrom, credentialFromKubeConfig, type Credential } from './credentials.ts';
import { readKubeconfig, type ClusterEntry, type KubeconfigContext } from './kubeconfig.ts';

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** The part of client-node's `KubeConfig` that is used, so that another version of it fits too. */
export type KubeConfigLike = Pick<
  KubeConfig,
  'getCurrentCluster' | 'getCurrentContext' | 'getContextObject' | 'applyToHTTPSOptions'
>;

export interface Cluster {
  readonly server: URL;
  readonly serverName: string | undefined;
  readonly insecure: boolean;
  readonly proxy: URL | undefined;
  /** The context's namespace, or the Pod's. */
  readonly namespace: string | undefined;
  readonly obtainCredential: (signal: AbortSignal) => Promise<Credential>;
}

/** Looks at the option, `KUBECONFIG`, the Pod's service account and `~/.kube/config`, in that order. */
export function findCluster(kubeconfig: string | KubeConfigLike | undefined, context?: string): Cluster {
  if (typeof kubeconfig === 'object') return fromKubeConfig(kubeconfig);
  const given = kubeconfig ?? process.env['KUBECONFIG'];
  // Not quoted: it holds credentials.
  if (
    given &&
    /[\n{]|^[\w+/=]{300}/.test(given.trim().slice(0, 300)) &&
    !existsSync(given.split(delimiter)[0]!)
  ) {
    throw new BelayError(
      'BELAY_CONFIG',
      'The kubeconfig setting takes a path, and this looks like contents. Write them to a file.',
    );
  }
  const paths = given?.split(delimiter).filter(Boolean);
  if (paths?.length) return fromContext(readKubeconfig(paths, context));

  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  if (host && !context && existsSync(`${SERVICE_ACCOUNT}/token`)) {
    const namespaceFile = `${SERVICE_ACCOUNT}/namespace`;
    return fromContext({
      cluster: {
        server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
        'certificate-authority': `${SERVICE_ACCOUNT}/ca.crt`,
      },
      user: { tokenFile: `${SERVICE_ACCOUNT}/token` },
      namespace: existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined,
    });
  }

  const home = join(homedir(), '.kube', 'config');
  if (existsSync(home)) return fromContext(readKubeconfig([home], context));
  throw new BelayError(
    'BELAY_CONFIG',
    host
      ? `No cluster found: this Pod has no token in ${SERVICE_ACCOUNT}. Set automountServiceAccountToken: true.`
      : `No cluster found: KUBECONFIG is not set, this is not a Pod, and ${home} does not exist. ` +
          'Set KUBECONFIG, pass the `kubeconfig` option, or use `belay dev` for a local control plane.',
  );
}

function fromContext(context: KubeconfigContext): Cluster {
  return describe(context.cluster, context.namespace, (signal) => credentialFrom(context, signal));
}

function fromKubeConfig(config: KubeConfigLike): Cluster {
  const { server, tlsServerName, skipTLSVerify, proxyUrl } = config.getCurrentCluster() ?? {};
  return describe(
    {
      server,
      'tls-server-name': tlsServerName,
      'insecure-skip-tls-verify': skipTLSVerify,
      'proxy-url': proxyUrl,
    },
    config.getContextObject(config.getCurrentContext())?.namespace,
    () => credentialFromKubeConfig(config),
  );
}

function describe(
  entry: ClusterEntry,
  namespace: string | undefined,
  obtainCredential: Cluster['obtainCredential'],
): Cluster {
  const server = toUrl('server', entry.server, ['https:', 'http:']);
  const insecure = entry['insecure-skip-tls-verify'] === true;
  if (
    server.protocol === 'http:' &&
    !insecure &&
    !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(server.hostname)
  ) {
    throw new BelayError(
      'BELAY_CONFIG',
      `Credentials would go to ${server.host} unencrypted. Use https://, or set insecure-skip-tls-verify: true.`,
    );
  }
  const proxy = entry['proxy-url']
    ? toUrl('proxy-url', entry['proxy-url'], ['http:', 'https:', 'socks5:'])
    : undefined;
  return { server, serverName: entry['tls-server-name'], insecure, proxy, namespace, obtainCredential };
}

function toUrl(name: string, text: string | undefined, protocols: string[]): URL {
  const url = URL.parse(text ?? '');
  if (url && protocols.includes(url.protocol)) return url;
  // The value is not shown: a URL may hold a password.
  const starts = protocols.map((protocol) => `${protocol}//`).join(' or ');
  throw new BelayError(
    'BELAY_CONFIG',
    `The current cluster's '${name}' must be a URL that starts with ${starts}.`,
  );
}
