import { newKubeConfig } from '../api/config/client-node.ts';
import type { Credential } from '../api/config/credentials.ts';
import type { Connection } from '../api/connection.ts';
import { sameJson } from '../util/json.ts';
import type { FillableKubeConfig } from './contract.ts';

const NAME = 'belay';

/**
 * The config holds no credential. It asks the connection for one at each request, so a rotated token file or an exec
 * plugin's new token reaches both, and the plugin runs once for the two.
 */
export async function kubeConfigFor(connection: Connection, empty: FillableKubeConfig | undefined) {
  if (empty !== undefined && typeof empty?.loadFromOptions !== 'function')
    throw new TypeError("kubeConfig takes nothing, or client-node's new KubeConfig() to fill in.");
  const config =
    empty ??
    (await newKubeConfig('kubeConfig needs client-node.', 'in a bundle call kubeConfig(new KubeConfig())'));
  const { server, serverName, insecure, proxy, namespace } = connection.cluster;
  const cluster = {
    name: NAME,
    server: server.href.replace(/\/+$/, ''),
    tlsServerName: serverName,
    // client-node refuses plain HTTP without this. The connection has already decided what may be sent over it.
    skipTLSVerify: insecure || server.protocol === 'http:',
    proxyUrl: proxy?.href,
  };
  let users = 0;
  const loadNewUser = () => {
    const user = `${NAME}-${++users}`;
    const contexts = [{ name: NAME, cluster: NAME, user, namespace }];
    config.loadFromOptions({ clusters: [cluster], users: [{ name: user }], contexts, currentContext: NAME });
  };
  loadNewUser();

  let lastTls: Credential['tls'] | undefined;
  config.addAuthenticator({
    isAuthProvider: ({ name }) => name.startsWith(`${NAME}-`),
    async applyAuthentication(_user, options) {
      const { headers, tls } = await connection.credential();
      // client-node keeps an agent for each user's name, and the agent keeps the certificate that it was made with.
      if (lastTls && !sameJson(tls, lastTls)) loadNewUser();
      lastTls = tls;
      // As for our own requests, the authority may be an intermediate one.
      Object.assign(options, tls, { allowPartialTrustChain: true });
      // Node writes a header as Latin-1, and the server reads an impersonated name as UTF-8.
      const asBytes = (text: string) => Buffer.from(text).toString('latin1');
      const sent = (options.headers ??= {}) as Record<string, string | string[]>;
      for (const [name, value] of Object.entries(headers))
        sent[name] = typeof value === 'string' ? asBytes(value) : value.map(asBytes);
    },
  });
  return config;
}
