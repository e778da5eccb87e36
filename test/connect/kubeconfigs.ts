// The table. A row changes a kubeconfig that works: a token, and a server whose certificate `root` signed for 127.0.0.1.
//
//   serves    what the server's certificate is made from, or the certificate itself
//   cluster, user, text    changes to the kubeconfig
//   proxy     the scheme of a proxy-url, and `tunnel` its options
//   files, env    written beside the kubeconfig, and given to both programs
//   as        who the server must see
//   refused   what Belay's error must say. kubectl must refuse too
//   kubectl   set only where kubectl does the opposite of Belay; docs/connecting.md gives the reasons
import { callerOf } from '../faults/gateway.ts';
import { AUTHORITY, certificate } from './certificates.ts';

export const root = certificate({ extensions: AUTHORITY });
const otherRoot = certificate({ extensions: AUTHORITY });
const intermediate = certificate({ issuer: root, extensions: AUTHORITY });
const client = certificate({ issuer: root });

const names = (list) => ({ extensions: [`subjectAltName=${list}`] });
export const LOOPBACK = names('IP:127.0.0.1');
const withExtension = (line) => ({ extensions: [...LOOPBACK.extensions, line] });
const under = (...extensions) => {
  const issuer = certificate({ issuer: root, extensions });
  const { cert, key } = certificate({ issuer, ...LOOPBACK });
  return { cert: cert + issuer.cert, key };
};
const leaf = certificate({ issuer: root, ...LOOPBACK });
const selfSigned = certificate(LOOPBACK);
const notAnAuthority = certificate({ extensions: ['keyUsage=keyCertSign'] });

const trusting = (pem) => ({ 'certificate-authority-data': pem && btoa(pem) });
const doubled = (pem) => pem.replaceAll('\n', '\r\n\r\n');
const named = (name) => ({ 'tls-server-name': name });
const clientCertificate = {
  token: undefined,
  'client-certificate-data': btoa(client.cert),
  'client-key-data': btoa(client.key),
};

const V1 = 'client.authentication.k8s.io/v1';
const exec = { apiVersion: V1, command: './plugin', interactiveMode: 'Never' };
const PRINT = `echo '${JSON.stringify({ apiVersion: V1, kind: 'ExecCredential', status: { token: 'plugin' } })}'`;
const plugin = (script, user = {}) => ({
  user: { token: undefined, exec, ...user },
  files: { plugin: `#!/bin/sh\ncd "$(dirname "$0")"\n${script}` },
});
const jwt = (exp) => `e30.${Buffer.from(JSON.stringify({ exp })).toString('base64url')}.signature`;
const oidc = (token) => ({
  token: undefined,
  'auth-provider': {
    name: 'oidc',
    config: { 'idp-issuer-url': 'https://127.0.0.1', 'client-id': 'a', 'id-token': token },
  },
});

const authorities = {
  'the root': {},
  'an intermediate CA alone': {
    serves: { issuer: intermediate, ...LOOPBACK },
    cluster: trusting(intermediate.cert),
  },
  'the root, with an intermediate that the server sends': { serves: under(...AUTHORITY) },
  "the server's own certificate": { serves: leaf, cluster: trusting(leaf.cert) },
  'a self-signed certificate': { serves: selfSigned, cluster: trusting(selfSigned.cert) },
  'a bundle with comments, CRLF and a damaged certificate': {
    cluster: trusting(
      `# old\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n${otherRoot.cert}${root.cert}`.replaceAll(
        '\n',
        '\r\n',
      ),
    ),
  },
  'doubled line ends in the authority, the client certificate and its key': {
    cluster: trusting(doubled(root.cert)),
    user: {
      token: undefined,
      'client-certificate-data': btoa(doubled(client.cert)),
      'client-key-data': btoa(doubled(client.key)),
    },
    as: callerOf(client),
  },
  'no authority, and SSL_CERT_FILE': {
    cluster: trusting(undefined),
    files: { 'ca.pem': root.cert },
    env: { SSL_CERT_FILE: 'ca.pem' },
  },
  'no authority, and SSL_CERT_DIR': {
    cluster: trusting(undefined),
    files: { 'certs/ca.pem': root.cert },
    env: { SSL_CERT_DIR: 'certs' },
  },
  'insecure-skip-tls-verify: yes': { cluster: { ...trusting(undefined), 'insecure-skip-tls-verify': 'yes' } },
  'an RSA key of 1024 bits': { serves: { rsaBits: 1024, ...LOOPBACK } },

  'no authority': { cluster: trusting(undefined), refused: /certificate/ },
  'another root': { cluster: trusting(otherRoot.cert), refused: /certificate/ },
  'another root, though SSL_CERT_FILE has the right one': {
    cluster: trusting(otherRoot.cert),
    files: { 'ca.pem': root.cert },
    env: { SSL_CERT_FILE: 'ca.pem' },
    refused: /certificate/,
  },
  "an intermediate CA that is not the server's": {
    cluster: trusting(intermediate.cert),
    refused: /certificate/,
  },
  'another certificate of the same issuer': { cluster: trusting(leaf.cert), refused: /certificate/ },
  'an authority that is not PEM': { cluster: trusting('text'), refused: /holds no PEM certificate/ },
  'an issuer that is not a CA': {
    serves: under('basicConstraints=CA:false'),
    refused: /certificate|purpose/,
  },
  'a root that is not a CA': {
    serves: { issuer: notAnAuthority, ...LOOPBACK },
    cluster: trusting(notAnAuthority.cert),
    refused: /certificate/,
  },
  'an issuer that is limited to other addresses': {
    serves: under(...AUTHORITY, 'nameConstraints=critical,permitted;IP:127.0.0.2/255.255.255.255'),
    refused: /subtree/,
  },
  'an issuer that is limited to clients': {
    serves: under(...AUTHORITY, 'extendedKeyUsage=clientAuth'),
    refused: /purpose/,
  },
  'a certificate for clients': { serves: withExtension('extendedKeyUsage=clientAuth'), refused: /purpose/ },
  'an unknown critical extension': {
    serves: withExtension('1.2.3.4=critical,ASN1:NULL'),
    refused: /critical/,
  },
  'an expired certificate': {
    serves: { ...LOOPBACK, flags: ['-not_before', '20200101000000Z', '-not_after', '20210101000000Z'] },
    refused: /expired/,
  },
  'a SHA-1 signature': { serves: { ...LOOPBACK, flags: ['-sha1'] }, refused: /weak/ },
  'a negative serial number': { serves: { ...LOOPBACK, flags: ['-set_serial', '-5'] }, refused: /negative/ },
  'a key usage that does not allow TLS': {
    serves: withExtension('keyUsage=cRLSign'),
    refused: /purpose/,
    kubectl: 'connects',
  },
  'an authority beside insecure-skip-tls-verify': {
    cluster: { 'insecure-skip-tls-verify': true },
    kubectl: 'refuses',
    warns: 'any certificate is accepted',
  },
};

const serverNames = {
  'a DNS name as tls-server-name, in capitals and with a final dot': {
    serves: names('DNS:kube.test'),
    cluster: named('Kube.Test.'),
  },
  'an IP address as tls-server-name': { serves: names('IP:127.0.0.9'), cluster: named('127.0.0.9') },
  'an IPv6 address as tls-server-name': { serves: names('IP:::1'), cluster: named('[::1]') },
  'a wildcard over one label': { serves: names('DNS:*.test'), cluster: named('kube.test') },
  'a wildcard and two labels': {
    serves: names('DNS:*.kube.test'),
    cluster: named('a.b.kube.test'),
    refused: /not for/,
  },
  'a wildcard alone': { serves: names('DNS:*'), cluster: named('kube'), refused: /not for/ },
  'a partial wildcard': {
    serves: names('DNS:a*.kube.test'),
    cluster: named('api.kube.test'),
    refused: /not for/,
  },
  'a name only in the common name': {
    serves: { name: 'kube.test' },
    cluster: named('kube.test'),
    refused: /not for/,
  },
  'a name in the common name, beside an IP address': {
    serves: { name: 'kube.test', ...LOOPBACK },
    cluster: named('kube.test'),
    refused: /not for/,
  },
  'an IP address written as a DNS name': { serves: names('DNS:127.0.0.1'), refused: /not for 127.0.0.1/ },
  'another IP address as tls-server-name': { cluster: named('127.0.0.9'), refused: /not for 127.0.0.9/ },
};

const proxies = {
  ...Object.fromEntries(
    ['http', 'https', 'socks5'].flatMap((proxy) => {
      const via = { proxy, tunnel: { pair: leaf } };
      return [
        [`an IP address through ${proxy}`, via],
        [
          `an IP address through ${proxy}, with a certificate for localhost`,
          { ...via, serves: names('DNS:localhost'), refused: /not for 127.0.0.1/ },
        ],
        [
          `an IPv6 address and no port through ${proxy}`,
          { ...via, serves: names('IP:::1'), cluster: { server: 'https://[::1]' } },
        ],
      ];
    }),
  ),
  'a socks5 proxy at an IPv6 address': { proxy: 'socks5', tunnel: { host: '::1' } },
  'an https proxy whose certificate has the tls-server-name': {
    proxy: 'https',
    serves: names('DNS:kube.test'),
    cluster: named('kube.test'),
  },
  'an https proxy that nobody vouches for': {
    proxy: 'https',
    tunnel: { pair: selfSigned },
    refused: /certificate/,
  },
  'a proxy with a password': {
    proxy: 'http',
    tunnel: { login: 'me:p@ss' },
    text: (text) => text.replace('http://', 'http://me:p%40ss@'),
  },
  'a proxy with a wrong password': {
    proxy: 'http',
    tunnel: { login: 'me:p@ss' },
    text: (text) => text.replace('http://', 'http://me:hunter2@'),
    refused: /proxy .* status 407/,
  },
  'a proxy password with a bare %': {
    proxy: 'http',
    text: (text) => text.replace('http://', 'http://me:hunter2%zz@'),
    refused: /BelayError: .*Write it as %25/,
  },
  'a direct route while HTTPS_PROXY is set': { env: { HTTPS_PROXY: 'http://127.0.0.1:1' } },
  'plain HTTP to another host, which gets no token': {
    scheme: 'http',
    proxy: 'socks5',
    cluster: { server: 'http://kube.localhost:8001' },
    as: 'anonymous',
  },
  'plain HTTP as host:port, and a user that does not exist': {
    scheme: 'http',
    text: (text) => text.replace('http://', '').replace('user: u', 'user: gone'),
    as: 'anonymous',
  },
};

const users = {
  'a client certificate': { user: clientCertificate, as: callerOf(client) },
  'a key without a certificate': { user: { 'client-key': 'absent.key' } },
  'a certificate without a key, beside a token': {
    user: { 'client-certificate-data': btoa(client.cert) },
    kubectl: 'refuses',
    warns: 'no client-key',
  },
  'a plugin that gives a certificate without its key': {
    ...plugin(
      `cat <<'END'\n${JSON.stringify({ apiVersion: V1, kind: 'ExecCredential', status: { clientCertificateData: client.cert } })}\nEND`,
    ),
    refused: /without its key/,
  },
  'groups to impersonate, and no user': { user: { 'as-groups': ['a'] }, refused: /Name one in 'as'/ },
  "a password with no user in the server's URL, which ends in two slashes": {
    user: clientCertificate,
    text: (text) => text.replace(/https:..(.*)/, 'https://:p@$1//'),
    as: `Basic ${btoa(':p')}`,
  },
  'a tokenFile beside a token': { user: { tokenFile: 'token' }, files: { token: 'file\n' }, as: 'file' },
  'a missing tokenFile beside a token': { user: { tokenFile: 'absent' } },
  'a password': {
    user: { token: undefined, username: 'é', password: 'a:b' },
    as: `Basic ${Buffer.from('é:a:b').toString('base64')}`,
  },
  "a password in the server's URL": {
    user: clientCertificate,
    text: (text) => text.replace('https://', 'https://me:p%40ss@'),
    as: `Basic ${btoa('me:p@ss')}`,
  },
  'non-ASCII impersonation': {
    user: { as: 'Zoë 李', 'as-groups': ['system:masters', 'équipe'], 'as-user-extra': { 'a/(é)': ['ü'] } },
  },
  'an oidc token': { user: oidc(jwt(2 ** 32)), as: jwt(2 ** 32) },
  'an expired oidc token': { user: oidc(jwt(1)), refused: /has expired. Run a kubectl command/ },
  'a plugin': { ...plugin(PRINT), as: 'plugin' },
  'a plugin that prints YAML': {
    ...plugin(`printf 'apiVersion: ${V1}\\nkind: ExecCredential\\nstatus:\\n  token: plugin\\n'`),
    as: 'plugin',
  },
  // The helper lives until the test's folder is removed.
  'a plugin that leaves a helper running': {
    ...plugin(`(while [ -e "$PWD/plugin" ]; do sleep 0.2; done) >/dev/null 2>&1 &\n${PRINT}`),
    as: 'plugin',
  },
  'a plugin whose child prints the credential after it has exited': {
    ...plugin(`(while kill -0 $$; do :; done 2>/dev/null; ${PRINT}) &`),
    as: 'plugin',
  },
  'a plugin that fails with advice': {
    ...plugin('echo "Run cloud login" >&2; exit 1'),
    env: {},
    refused: /Run cloud login[^]*failed \(1\)/,
  },
  'a plugin beside a client certificate': { ...plugin('exit 1', clientCertificate), as: callerOf(client) },
  'a plugin beside a token': plugin('exit 1', { token: 'first' }),
  'a plugin beside a password': {
    ...plugin('exit 1', { username: 'a', password: 'b' }),
    as: `Basic ${btoa('a:b')}`,
  },
};

const files = {
  'CR line ends': { text: (text) => text.replaceAll('\n', '\r') },
  'a BOM and CRLF': { text: (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}` },
  'UTF-16LE': { text: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le') },
  'UTF-16BE': { text: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16() },
  'brackets that are not indented, and a comment that touches a quote': {
    text: (text) => text.replace('token: first', '{\ntoken: "first"#mine\n}'),
  },
  'a repeated key': { text: (text) => text.replace(/( *)token: first/, '$1token: old\n$&') },
  'a second document': { text: (text) => `${text}---\ncurrent-context: other\n` },
  'a password that starts with a star': {
    text: (text) => text.replace('token: first', 'password: *hunter2'),
    refused: /config:\d+: .*Quote a value that starts with '\*'/,
  },
  'a repeated name': {
    text: (text) => `${text}  - name: u\n    user: { token: second }\n`,
    kubectl: 'refuses',
    warns: "defines the user 'u' more than once",
  },
};

export const table = Object.entries({ ...authorities, ...serverNames, ...proxies, ...users, ...files });
