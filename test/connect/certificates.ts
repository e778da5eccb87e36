import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const AUTHORITY = ['basicConstraints=critical,CA:true', 'keyUsage=keyCertSign'];

/** A certificate and its key, from the `openssl` that comes with the toolchain's Node. With no issuer it is self-signed. */
export function certificate({ issuer, name = randomUUID(), extensions = [], flags = [], rsaBits } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'belay-certificate-'));
  const file = (base, text) => (writeFileSync(join(folder, base), text), join(folder, base));
  const openssl = (...args) => execFileSync('openssl', args, { encoding: 'utf8', stdio: 'pipe' });
  try {
    const { privateKey } = rsaBits
      ? generateKeyPairSync('rsa', { modulusLength: rsaBits })
      : generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
    const request = openssl('req', '-new', '-key', file('key', key), '-subj', `/CN=${name}`);
    const signer = issuer
      ? ['-CA', file('ca', issuer.cert), '-CAkey', file('ca-key', issuer.key)]
      : ['-signkey', join(folder, 'key')];
    const extfile = file('extensions', ['subjectKeyIdentifier=hash', ...extensions].join('\n'));
    const cert = openssl(
      'x509',
      '-req',
      '-in',
      file('request', request),
      '-extfile',
      extfile,
      ...signer,
      ...flags,
    );
    return { cert, key };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
