import { generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';

/**
 * A fresh self-signed certificate for localhost, 127.0.0.1 and ::1, and its key, as PEM.
 * Node can read certificates but not write them, and one fixed shape (RFC 5280, 4.1) does not
 * justify a PKI library in every operator's image.
 */
export function loopbackCertificate(): { cert: string; key: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const algorithm = sequence(oid.ecdsaWithSha256);
  const commonName = der(tag.utf8, Buffer.from(`belay-${randomBytes(8).toString('hex')}`));
  const name = sequence(der(tag.set, sequence(oid.commonName, commonName)));
  const hosts = sequence(
    der(tag.dnsName, Buffer.from('localhost')),
    der(tag.ipAddress, hex('7f000001')),
    der(tag.ipAddress, hex('1'.padStart(32, '0'))),
  );
  // Always valid, so that a test which fakes the date can still connect.
  const validity = sequence(
    der(tag.utcTime, Buffer.from('700101000000Z')),
    der(tag.generalizedTime, Buffer.from('99991231235959Z')),
  );
  const contents = sequence(
    der(tag.version, der(tag.integer, hex('02'))),
    der(tag.integer, hex('01')),
    algorithm,
    name,
    validity,
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(tag.extensions, sequence(sequence(oid.subjectAltName, der(tag.octets, hosts)))),
  );
  const signature = der(tag.bits, hex('00'), sign('sha256', contents, privateKey));
  return {
    cert: new X509Certificate(sequence(contents, algorithm, signature)).toString(),
    key: privateKey.export({ type: 'sec1', format: 'pem' }).toString(),
  };
}

const tag = {
  integer: 0x02,
  bits: 0x03,
  octets: 0x04,
  utf8: 0x0c,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  dnsName: 0x82,
  ipAddress: 0x87,
  version: 0xa0,
  extensions: 0xa3,
};

const oid = {
  commonName: hex('0603550403'),
  subjectAltName: hex('0603551d11'),
  ecdsaWithSha256: hex('06082a8648ce3d040302'),
};

function der(type: number, ...parts: Buffer[]): Buffer {
  const value = Buffer.concat(parts);
  const n = value.length;
  const length = n < 0x80 ? [n] : n < 0x100 ? [0x81, n] : [0x82, n >> 8, n & 0xff];
  return Buffer.concat([Buffer.from([type, ...length]), value]);
}

function sequence(...parts: Buffer[]): Buffer {
  return der(tag.sequence, ...parts);
}

function hex(digits: string): Buffer {
  return Buffer.from(digits, 'hex');
}
