// Reaching the server through the kubeconfig's `proxy-url`, and saying so when a proxy is why it cannot be reached.
import type { Agent, AgentOptions, ClientRequest } from 'node:http';
import { TLSSocket } from 'node:tls';
import type { Cluster } from '../config/cluster.ts';
import type { Credential } from '../config/credentials.ts';
import { authoritiesIn, identityCheck, publicAuthorities, secureContextFor, unbracketed } from './trust.ts';

/** A firewall that drops packets gives no error. This is shorter than a request's deadline, whose error has no advice. */
const DIRECT_CONNECT_MS = 20_000;

export async function proxyAgentFactory(
  proxy: URL,
  { insecure, serverName }: Cluster,
  tls: Credential['tls'],
): Promise<(options: AgentOptions) => Agent> {
  const host = unbracketed(proxy.hostname);
  if (proxy.protocol === 'socks5:') {
    const { SocksProxyAgent } = await import('socks-proxy-agent');
    return (options) => {
      // With socks5h the proxy resolves the server's name, as it does for kubectl.
      const agent = new SocksProxyAgent(proxy.href.replace(':', 'h:'), options);
      // The library would look up an IPv6 address, brackets and all, as a name.
      agent.proxy.host = host;
      return agent;
    };
  }
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  // kubectl uses the cluster's TLS settings for an https proxy too: its authority, its tls-server-name and the client
  // certificate. So kubeconfigs are written to suit, and those are accepted here beside the usual ones.
  const trust = proxy.protocol === 'https:' && {
    secureContext: secureContextFor(
      [...publicAuthorities(), ...(tls.ca && !insecure ? authoritiesIn(tls.ca) : [])],
      tls,
    ),
    rejectUnauthorized: !insecure,
    checkServerIdentity: identityCheck(host, unbracketed(serverName ?? host)),
  };
  return (options) => new HttpsProxyAgent(proxy, { ...options, ...trust });
}

export function explainProxyFailures(outgoing: ClientRequest, { proxy, server }: Cluster): void {
  if (proxy) explainRefusedTunnel(outgoing, proxy);
  else if (!outgoing.reusedSocket) explainIgnoredVariable(outgoing, server);
}

/** The agent would pass the proxy's answer off as the server's, and its 403 would be blamed on RBAC. */
function explainRefusedTunnel(outgoing: ClientRequest, proxy: URL): void {
  outgoing.once('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    if (statusCode === 200) return;
    const advice = statusCode === 407 ? '. Put its user and password in proxy-url' : '';
    outgoing.emit(
      'error',
      new Error(`the proxy ${proxy.host} refused the tunnel with status ${statusCode}${advice}`),
    );
  });
}

/**
 * kubectl follows HTTPS_PROXY, and Belay does not: many Pods are given that variable for their calls to the internet,
 * and reach the API server directly. Someone whose kubectl works through it needs to be told.
 */
function explainIgnoredVariable(outgoing: ClientRequest, server: URL): void {
  const name = `${server.protocol.slice(0, -1)}_proxy`;
  const variable = [name.toUpperCase(), name].find((each) => process.env[each]);
  if (!variable) return;
  outgoing.once('socket', (socket) => {
    if (!socket.connecting) return;
    const timer = setTimeout(
      () => socket.destroy(new Error(`no connection within ${DIRECT_CONNECT_MS / 1000} s`)),
      DIRECT_CONNECT_MS,
    );
    const addAdvice = (error: NodeJS.ErrnoException) => {
      // Its value is not shown: it may hold a password.
      error.message = `${error.message || error.code}. ${variable} is set, but Belay does not read it. If the server is behind that proxy, set proxy-url in the kubeconfig's cluster`;
    };
    socket.once('connect', () => clearTimeout(timer)).once('close', () => clearTimeout(timer));
    // A firewall may also accept the connection and then cut it, or answer with a certificate of its own.
    outgoing.prependOnceListener('error', addAdvice);
    socket.once(socket instanceof TLSSocket ? 'secureConnect' : 'connect', () =>
      outgoing.off('error', addAdvice),
    );
  });
}
