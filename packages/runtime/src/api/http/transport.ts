import http from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { createSecureContext, getCACertificates } from 'node:tls';
import { BelayError, messageOf } from '../../model/errors.ts';
import { sameJson } from '../../util/json.ts';
import type { Cluster } from '../config/cluster.ts';
import type { Credential } from '../config/credentials.ts';

/** Ordinary requests beyond this many wait for a connection. */
const MAX_SOCKETS = 100;
/** Shorter than the idle timeout of common load balancers, which drop a connection without a word. */
const IDLE_MS = 30_000;

type NewAgent = (options: http.AgentOptions) => http.Agent;

/**
 * Keep-alive HTTP/1.1 connections to one server. `node:https` needs the least memory of Node's transports,
 * and a connection for each watch means that none can starve another or hide behind its traffic.
 */
export class Transport {
  readonly #cluster: Cluster;
  #tls: Credential['tls'] | undefined;
  #options: https.RequestOptions = {};
  #pools: [ordinary: http.Agent, urgent: http.Agent] | undefined;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  /** Makes new connections use this TLS material. Requests in flight finish on their old ones. */
  async use(tls: Credential['tls']): Promise<void> {
    if (sameJson(tls, this.#tls)) return;
    const { server, serverName, insecure } = this.#cluster;
    const newAgent = await agentFactory(this.#cluster, tls.ca);
    let secureContext;
    try {
      secureContext = createSecureContext(tls);
    } catch (error) {
      throw new BelayError(
        'BELAY_CONFIG',
        `The client certificate or its key is not usable: ${messageOf(error)}`,
      );
    }
    this.retire();
    this.#tls = tls;
    const host = server.hostname.replace(/^\[|\]$/g, '');
    this.#options = {
      protocol: server.protocol,
      host,
      port: server.port,
      rejectUnauthorized: !insecure,
      ...{ secureContext },
      servername: serverName || (isIP(host) ? '' : host),
    };
    const shared = { keepAlive: true, timeout: IDLE_MS };
    this.#pools = [newAgent({ ...shared, maxSockets: MAX_SOCKETS }), newAgent(shared)];
    // Each pool has one destination. Node would spell it out from every TLS option, three times for each request.
    for (const pool of this.#pools) pool.getName = () => 'server';
  }

  /** `headers` holds names and values in turn, which Node sends as they are, for less CPU than an object takes. */
  open(method: string, path: string, headers: string[], urgent: boolean): http.ClientRequest {
    const { host, pathname, protocol } = this.#cluster.server;
    return (protocol === 'https:' ? https : http).request({
      ...this.#options,
      agent: this.#pools![urgent ? 1 : 0],
      method,
      path: pathname.replace(/\/$/, '') + path,
      headers: ['host', host, ...headers],
    });
  }

  /** When one connection turns out to be dead, its idle siblings probably are too. */
  dropIdle(): void {
    for (const pool of this.#pools ?? [])
      for (const idle of Object.values(pool.freeSockets).flat()) idle?.destroy();
  }

  /** Closes the idle connections now, and each of the others when its request ends. */
  retire(): void {
    for (const pool of this.#pools ?? []) pool.maxFreeSockets = 0;
    this.dropIdle();
  }
}

async function agentFactory(
  { proxy, server, insecure }: Cluster,
  clusterCa: string | undefined,
): Promise<NewAgent> {
  if (!proxy) return (options) => new (server.protocol === 'https:' ? https : http).Agent(options);
  if (proxy.protocol === 'socks5:') {
    const { SocksProxyAgent } = await import('socks-proxy-agent');
    // As in kubectl, it is the proxy that resolves the server's name.
    return (options) => new SocksProxyAgent(proxy.href.replace(':', 'h:'), options);
  }
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  // kubectl checks an https proxy's certificate against the cluster's authority, so kubeconfigs put its issuer there.
  const trust = proxy.protocol === 'https:' && {
    secureContext: createSecureContext({ ca: getCACertificates().concat(clusterCa ?? []) }),
    rejectUnauthorized: !insecure,
  };
  return (options) => new HttpsProxyAgent(proxy, { ...options, ...trust });
}
