// Reading certificates and keys. Text that does not parse counts as absent, so no error can quote a key.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { certificatesIn } from '../../api/http/trust.ts';

/** A serving certificate with its private key. */
export interface KeyPair {
  /** As PEM, followed by any intermediate authorities. */
  readonly cert: string;
  readonly key: string;
  readonly leaf: X509Certificate;
}

/** The authorities that a client trusts. */
export type Bundle = readonly X509Certificate[];

export function parsePair(cert = '', key = ''): KeyPair | undefined {
  return unlessInvalid(() => {
    const leaf = new X509Certificate(cert);
    return leaf.checkPrivateKey(createPrivateKey(key)) ? { cert, key, leaf } : undefined;
  });
}

export function parseBundle(text = ''): Bundle {
  return certificatesIn(text).flatMap((block) => unlessInvalid(() => new X509Certificate(block)) ?? []);
}

export function bundleText(bundle: Bundle): string {
  return bundle.map((authority) => authority.toString()).join('');
}

/** Each authority once, in the order given, without those that have expired. */
export function joinBundles(...bundles: Bundle[]): Bundle {
  const live = bundles.flat().filter((authority) => remainingMs(authority) > 0);
  return [...new Map(live.map((authority) => [authority.fingerprint256, authority])).values()];
}

export function includesAll(bundle: Bundle, wanted: Bundle): boolean {
  return wanted.every(({ raw }) => bundle.some((authority) => authority.raw.equals(raw)));
}

export function issuersOf({ leaf }: KeyPair, bundle: Bundle): Bundle {
  return bundle.filter(({ publicKey }) => leaf.verify(publicKey));
}

/** By the real time, whatever clock the manager has, since that is what the API server goes by. */
export function remainingMs(certificate: X509Certificate): number {
  return certificate.validToDate.getTime() - Date.now();
}

export function isInDate({ leaf }: KeyPair): boolean {
  return leaf.validFromDate.getTime() <= Date.now() && remainingMs(leaf) > 0;
}

export function hostsOf({ leaf }: KeyPair): string[] {
  const names = leaf.subjectAltName?.matchAll(/(?:^|, )(?:DNS|IP Address):([\w.:-]+)/g) ?? [];
  return Array.from(names, ([, host]) => host!);
}

export const toBase64 = (text: string): string => Buffer.from(text).toString('base64');
export const fromBase64 = (data = ''): string => Buffer.from(data, 'base64').toString();

function unlessInvalid<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
