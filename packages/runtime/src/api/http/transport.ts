import http from 'node:http';
import https from 'node:https';
import { sameJson } from '../../util/json.ts';
import type { Cluster } from '../config/cluster.ts';
import type { Credential } from '../config/credentials.ts';
import { explainProxyFailures, proxyAgentFactory } from './proxy.ts';
import {
  authoritiesIn,
  identityCheck,
  publicAuthorities,
  secureContextFor,
  serverNameIndication,
  unbracketed,
} from './trust.ts';

/** Ordinary requests beyond this many wait for a connection. */
const MAX_SOCKETS = 100;
/** Shorter than the idle timeout of common load balancers, which drop a connection without a word. */
const IDLE_MS = 30_000;

/**
 * Keep-alive HTTP/1.1 connections to one server. `node:https` needs the least memory of Node's transports. It also
 * gives each watch its own connection: over HTTP/2, watches would use up the streams that writes need, and one
 * watch's traffic would make a connection look alive while another on it is stuck.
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
    const { server, serverName, insecure, proxy } = this.#cluster;
    const isHttps = server.protocol === 'https:';
    const host = unbracketed(server.hostname);
    const certifiedHost = unbracketed(serverName ?? host);
    const authorities = insecure || !isHttps ? [] : tls.ca ? authoritiesIn(tls.ca) : publicAuthorities();
    const trust = {
      secureContext: secureContextFor(authorities, tls),
      rejectUnauthorized: !insecure,
      servername: serverNameIndication(certifiedHost),
      checkServerIdentity: identityCheck(certifiedHost),
    };
    const newAgent = proxy
      ? await proxyAgentFactory(proxy, this.#cluster, tls)
      : (options: http.AgentOptions) => new (isHttps ? https : http).Agent({ ...options, ...trust });
    this.retire();
    this.#tls = tls;
    // A proxy's agent uses its own options to reach the proxy, and the request's to reach the server.
    this.#options = {
      protocol: server.protocol,
      host,
      port: server.port || (isHttps ? 443 : 80),
      ...(proxy && trust),
    };
    const shared = { keepAlive: true, timeout: IDLE_MS };
    this.#pools = [newAgent({ ...shared, maxSockets: MAX_SOCKETS }), newAgent(shared)];
    // An agent files its sockets under a name that it builds from every TLS option, three times for each request.
    // Each pool has one destination, so a constant does the same for less CPU.
    for (const pool of this.#pools) pool.getName = () => 'server';
  }

  /** `headers` holds names and values in turn, which Node sends as they are, for less CPU than an object takes. */
  open(method: string, path: string, headers: string[], urgent: boolean): http.ClientRequest {
    const { host, pathname, protocol } = this.#cluster.server;
    const outgoing = (protocol === 'https:' ? https : http).request({
      ...this.#options,
      agent: this.#pools![urgent ? 1 : 0],
      method,
      path: pathname.replace(/\/+$/, '') + path,
      headers: ['host', host, ...headers],
    });
    explainProxyFailures(outgoing, this.#cluster);
    // Node joins the headers to a body that is a string and encodes both as UTF-8, which would encode a non-ASCII user
    // name twice. Writing no bytes first makes it send the headers on their own, byte for byte. Sending every body as a
    // Buffer would do that too, but ordinary writes would then take more CPU.
    if (headers.includes('content-length') && headers.some((each) => /[\x80-\xff]/.test(each)))
      outgoing.write(Buffer.alloc(0));
    return outgoing;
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
