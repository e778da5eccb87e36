// Which servers to trust. Node and Go judge certificates differently, and a kubeconfig is written for Go: these
// settings make Node accept what kubectl accepts, and refuse what kubectl refuses.
import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import tls, {
  type ConnectionOptions,
  type DetailedPeerCertificate,
  type PeerCertificate,
  type SecureContext,
} from 'node:tls';
import { BelayError, messageOf } from '../../model/errors.ts';
import type { Cluster } from '../config/cluster.ts';
import type { Credential } from '../config/credentials.ts';

/** How DER starts a certificate of version 3, after two headers. Node has no accessor for the version. */
const VERSION_3 = Buffer.from('a003020102', 'hex');

/** The TLS options for reaching the API server. */
export function serverTrust(
  { server, serverName, insecure }: Cluster,
  material: Credential['tls'],
): ConnectionOptions {
  const host = unbracketed(serverName ?? server.hostname);
  const authorities = insecure ? [] : material.ca ? authoritiesIn(material.ca) : publicAuthorities();
  return {
    secureContext: secureContextFor(authorities, material),
    rejectUnauthorized: !insecure,
    servername: serverNameIndication(host),
    checkServerIdentity: identityCheck(host),
  };
}

/**
 * The TLS options for reaching an https proxy. kubectl uses the cluster's settings for that too: its authority, its
 * tls-server-name and the client certificate. So kubeconfigs are written to suit, and those are accepted here beside
 * the usual ones.
 */
export function proxyTrust(
  host: string,
  { serverName, insecure }: Cluster,
  material: Credential['tls'],
): ConnectionOptions {
  const own = material.ca && !insecure ? authoritiesIn(material.ca) : [];
  return {
    secureContext: secureContextFor([...publicAuthorities(), ...own], material),
    rejectUnauthorized: !insecure,
    servername: serverNameIndication(host),
    checkServerIdentity: identityCheck(host, unbracketed(serverName ?? host)),
  };
}

/** With no authority in the kubeconfig: Node's own, and the system's, which include SSL_CERT_FILE and SSL_CERT_DIR. */
function publicAuthorities(): string[] {
  return [...tls.getCACertificates('default'), ...tls.getCACertificates('system')];
}

/** Each certificate on its own, because Go skips a damaged one in a bundle, where Node would stop at it. */
export function certificatesIn(pem: string): string[] {
  const found = pem.match(/-----BEGIN [A-Z0-9 ]*CERTIFICATE-----[^-]*-----END [A-Z0-9 ]*CERTIFICATE-----/g);
  return found?.map(withoutBlankLines) ?? [];
}

function authoritiesIn(pem: string): string[] {
  const found = certificatesIn(pem);
  if (found.length > 0) return found;
  throw new BelayError(
    'BELAY_CONFIG',
    "The cluster's certificate-authority holds no PEM certificate. certificate-authority-data takes a PEM file in base64.",
  );
}

/** Pasting can double the line ends. Go skips blank lines, and OpenSSL takes the first for the end of a header. */
function withoutBlankLines(pem: string): string {
  return pem.replace(/\n\s*\n/g, '\n');
}

function secureContextFor(authorities: string[], { cert, key }: Credential['tls']): SecureContext {
  try {
    return tls.createSecureContext({
      ca: authorities,
      cert: cert && withoutBlankLines(cert),
      key: key && withoutBlankLines(key),
      // Go trusts whatever the kubeconfig lists, be it an intermediate CA or the server's own certificate.
      // By default, OpenSSL goes on looking for a self-signed root.
      allowPartialTrustChain: true,
      // Level 1 is what Go enforces: no SHA-1 signatures, and RSA keys of at least 1024 bits. Node 24 asks for 2048.
      ciphers: `${tls.DEFAULT_CIPHERS}:@SECLEVEL=1`,
    });
  } catch (error) {
    throw new BelayError(
      'BELAY_CONFIG',
      `The client certificate or its key is not usable: ${messageOf(error)}`,
    );
  }
}

/** The name to announce in the handshake. It may not be an IP address, and Node 26 throws on one. */
function serverNameIndication(host: string): string {
  return isIP(host) ? '' : host.replace(/\.$/, '');
}

/**
 * Checks that a certificate is for one of `hosts`. Node calls this once the chain is verified, and passes a name of its
 * own, which is ignored: behind a proxy it is `localhost` whenever the server is given by its IP address.
 */
function identityCheck(...hosts: string[]): (name: string, peer: PeerCertificate) => Error | undefined {
  return (_name, peer) => {
    const certificate = new X509Certificate(peer.raw);
    if (!hosts.some((host) => isFor(certificate, host))) {
      const names = certificate.subjectAltName ?? 'no subject alternative name';
      const message = `the certificate is not for ${hosts[0]}, but has ${names}`;
      return Object.assign(new Error(message), { code: 'ERR_TLS_CERT_ALTNAME_INVALID' });
    }
    const fault = faultInChain(peer as DetailedPeerCertificate);
    return fault ? new Error(`a certificate in the chain ${fault}`) : undefined;
  };
}

/** Node's own check also accepts the subject's common name and wildcards such as `a*.example.com`. Go takes neither. */
export function isFor(certificate: X509Certificate, host: string): boolean {
  if (isIP(host)) return certificate.checkIP(host) !== undefined;
  const name = host.replace(/\.$/, '');
  const listed = (each: string) =>
    certificate.checkHost(each, { subject: 'never', wildcards: false }) !== undefined;
  // OpenSSL would take a name that starts with a dot to mean any subdomain.
  return /^[^.\0][^\0]*$/.test(name) && (listed(name) || listed(name.replace(/^[^.]+\./, '*.')));
}

/** Two things that RFC 5280 forbids, which OpenSSL lets pass and Go does not. */
function faultInChain(leaf: DetailedPeerCertificate): string | undefined {
  const chain = new Set([leaf]);
  // Iterating a Set also visits what is added meanwhile. It ends at the root, which is its own issuer.
  for (const each of chain) {
    if (each.serialNumber.startsWith('-')) return 'has a negative serial number';
    // A version 1 certificate has no way to say that it is a CA, so Go asks that only of version 3.
    const isVersion3 = each.raw.subarray(0, 13).includes(VERSION_3);
    if (each !== leaf && isVersion3 && !each.ca)
      return 'has signed another, but lacks basicConstraints CA:true';
    if (each.issuerCertificate) chain.add(each.issuerCertificate);
  }
  return undefined;
}

/** A URL holds an IPv6 address in brackets, and sockets and certificates do not. */
export function unbracketed(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}
