// What the Secret holds, and how it goes from one certificate to the next.
//
// The race. Replicas learn of a new certificate, and API servers of a new `caBundle`, each in their own time:
//
//   1. A new authority and certificate replace the old ones.
//   2. One replica serves the new certificate to an API server that still trusts only the old authority.
//   3. Another still serves the old certificate to an API server that trusts only the new one.
//
// So a rotation takes three steps, each one write to the Secret, with time for everybody to catch up in between:
//
//   step      ca.crt    tls.crt   next.crt
//   (before)  A         A
//   trust     A, B      A         B
//   switch    A, B      B
//   drop      B         B
//
// A replica that is one step behind or ahead of an API server is still trusted by it. The next step follows from the
// Secret alone, so a leader can crash at any point, and its successor goes on from there.
import { isFor } from '../../api/http/trust.ts';
import {
  bundleText,
  fromBase64,
  hostsOf,
  isInDate,
  issuersOf,
  joinBundles,
  parseBundle,
  parsePair,
  toBase64,
  type Bundle,
  type KeyPair,
} from './pem.ts';

export interface Stored {
  readonly authorities: Bundle;
  readonly current: KeyPair | undefined;
  readonly next: KeyPair | undefined;
}

/** Covers an API server whose clock is behind ours. */
const BACKDATE_MS = 3_600_000;

export function fromData(data: Readonly<Record<string, string>> = {}): Stored {
  const pair = (name: string) => parsePair(fromBase64(data[`${name}.crt`]), fromBase64(data[`${name}.key`]));
  const authorities = joinBundles(parseBundle(fromBase64(data['ca.crt'])));
  return { authorities, current: pair('tls'), next: pair('next') };
}

export function toData({ authorities, current, next }: Stored): Record<string, string> {
  return {
    'ca.crt': toBase64(bundleText(authorities)),
    ...(current && { 'tls.crt': toBase64(current.cert), 'tls.key': toBase64(current.key) }),
    ...(next && { 'next.crt': toBase64(next.cert), 'next.key': toBase64(next.key) }),
  };
}

export function isUsable(pair: KeyPair | undefined, authorities: Bundle, host: string): pair is KeyPair {
  return (
    pair !== undefined && isInDate(pair) && isFor(pair.leaf, host) && issuersOf(pair, authorities).length > 0
  );
}

/**
 * The first step. The new certificate keeps the host names of the one before it. Otherwise two releases with different
 * names would each replace the other's certificate, for as long as both run.
 */
export async function trustNew(stored: Stored, host: string, lifetimeMs: number): Promise<Stored> {
  const before = stored.next ?? stored.current;
  const hosts = [...(before ? hostsOf(before) : []), ...(before && isFor(before.leaf, host) ? [] : [host])];
  const { issue } = await import('./issue.ts');
  const { authority, cert, key } = await issue(hosts, {
    notBefore: new Date(Date.now() - BACKDATE_MS),
    notAfter: new Date(Date.now() + lifetimeMs),
  });
  const authorities = joinBundles(stored.authorities, parseBundle(authority));
  const trusting = { authorities, current: stored.current, next: parsePair(cert, key) };
  // If nothing else is trusted, no call can be working, and there is nothing to overlap with.
  return authorities.length === 1 ? switchOver(trusting) : trusting;
}

export function switchOver({ authorities, next }: Stored): Stored {
  return { authorities, current: next, next: undefined };
}

export function dropOld(authorities: Bundle, current: KeyPair): Stored {
  return { authorities: issuersOf(current, authorities), current, next: undefined };
}
