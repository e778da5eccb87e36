// The one place where certificates are made. Node can read certificates but not write them, so this takes a library.
// Import this file with `import()`: a replica that finds a good certificate in the Secret never needs it.
import 'reflect-metadata';
import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

interface Validity {
  readonly notBefore: Date;
  readonly notAfter: Date;
}

/**
 * A new authority, and a certificate from it for these host names and IP addresses, as PEM. The authority's key signs
 * that one certificate and is then forgotten, so nobody who reads the Secret can issue another.
 */
export async function issue(
  hosts: readonly string[],
  validity: Validity,
): Promise<{ authority: string; cert: string; key: string }> {
  const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [authorityKeys, keys] = await Promise.all([newKeys(), newKeys()]);
  // Clients look an authority up by its name, so two in one bundle should not share it.
  const id = randomBytes(8).toString('hex');
  const { digitalSignature, keyCertSign } = x509.KeyUsageFlags;

  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    ...validity,
    name: `CN=belay-authority-${id}`,
    keys: authorityKeys,
    signingAlgorithm: ALGORITHM,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  const cert = await x509.X509CertificateGenerator.create({
    ...validity,
    subject: `CN=belay-${id}`,
    issuer: authority.subject,
    publicKey: keys.publicKey,
    signingKey: authorityKeys.privateKey,
    signingAlgorithm: ALGORITHM,
    extensions: [
      new x509.KeyUsagesExtension(digitalSignature, true),
      new x509.SubjectAlternativeNameExtension(
        hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
      ),
      await x509.AuthorityKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  return {
    authority: `${authority.toString('pem')}\n`,
    cert: `${cert.toString('pem')}\n`,
    // The test kit also has its API server sign tokens with such a key, and that reads it only in the SEC 1 form.
    key: KeyObject.from(keys.privateKey).export({ type: 'sec1', format: 'pem' }).toString(),
  };
}
