// Belay's own certificates, in a Secret that all replicas share.
//
// Any replica repairs a Secret with no usable certificate. It cannot leave that to the leader: nobody is elected
// until the caches have synced, and they may need this very server for conversion. Each write is a create, or is locked
// on the version that was read, so of replicas that start together one wins and the others read what it wrote.
// Only the leader renews a certificate that still works, and takes a rotation through its steps.
import type { Logger } from 'pino';
import type { Caller } from '../../client/caller.ts';
import { LiveClient } from '../../client/client.ts';
import { handleOf } from '../../client/handle.ts';
import { Pin } from '../../client/pin.ts';
import { kinds } from '../../model/kinds.ts';
import { keyOf, type KubeObject, type ObjectName } from '../../model/objects.ts';
import { bundleText, includesAll, issuersOf, joinBundles, remainingMs, type KeyPair } from './pem.ts';
import { dropOld, fromData, isUsable, switchOver, toData, trustNew, type Stored } from './rotation.ts';
import { Stopwatch, type Source, type Supply } from './source.ts';
import { bundlesIn, type LiveTarget } from './targets.ts';
import { watchObject } from './watch-object.ts';

interface IssuedOptions {
  readonly secret: ObjectName;
  readonly host: string;
  readonly lifetimeMs: number;
  readonly overlapMs: number;
  readonly watchTimeoutMs: number;
  readonly caller: Caller;
  readonly log: Logger;
}

export class IssuedCertificates implements Source {
  readonly #options: IssuedOptions;
  readonly #step = new Stopwatch();
  /** What this replica serves, and the authorities that went with it. */
  #last: { pair: KeyPair; authorities: Stored['authorities'] } | undefined;

  constructor(options: IssuedOptions) {
    this.#options = options;
  }

  watch(onChange: () => void, signal: AbortSignal): void {
    const { caller, log, secret, watchTimeoutMs: timeoutMs } = this.#options;
    watchObject({ ...caller, log, timeoutMs }, { ...secret, kind: kinds.Secret }, onChange, signal);
  }

  async read(targets: readonly LiveTarget[], leader: Caller | undefined): Promise<Supply> {
    const { secret: name, host, overlapMs, caller, log } = this.#options;
    const secret = (await new LiveClient(caller).get(kinds.Secret, name))?.object;
    let stored = fromData(secret?.data);

    if (![stored.current, stored.next].some((pair) => isUsable(pair, stored.authorities, host))) {
      stored = await this.#write(caller, secret, await this.#repair(stored, targets));
      const why = secret ? `held no valid certificate for ${host}` : 'did not exist';
      log[secret ? 'warn' : 'info'](`Issued a certificate, because the Secret ${keyOf(name)} ${why}`);
    } else if (leader) {
      const step = await this.#nextStep(stored, targets);
      if (step) {
        stored = await this.#write(leader, secret, step.result);
        log.info(`Rotating the certificate: ${step.description}`);
      }
    }

    // If the Secret has lost `current`, what we already serve is safer than `next`, which an API server may not trust yet.
    const { authorities, current, next } = stored;
    const pair = [current, this.#last?.pair, next].find((each) => isUsable(each, authorities, host))!;
    this.#last = { pair, authorities };
    // Several reads fall within each overlap, so a replica whose watch has died still follows a rotation.
    return { pair, bundleFor: () => authorities, againInMs: overlapMs / 5 };
  }

  /**
   * Other replicas may be serving from memory what the Secret has lost. So a repair is the first step of a rotation,
   * and keeps every authority that a target trusts.
   */
  #repair(stored: Stored, targets: readonly LiveTarget[]): Promise<Stored> {
    const { host, lifetimeMs } = this.#options;
    const trusted = bundlesIn(targets);
    const authorities = joinBundles(stored.authorities, ...trusted, this.#last?.authorities ?? []);
    // What we serve goes back into the Secret, so that a replica that starts now has a trusted certificate. But if a
    // target no longer trusts it, we have missed a rotation, and it is of no use.
    const ours = trusted.every((bundle) => isUsable(this.#last?.pair, bundle, host))
      ? this.#last?.pair
      : undefined;
    return trustNew({ ...stored, authorities, current: stored.current ?? ours }, host, lifetimeMs);
  }

  /** The wait before a step starts when this leader first sees every target trust what the Secret says. */
  async #nextStep(stored: Stored, targets: readonly LiveTarget[]) {
    const { host, lifetimeMs, overlapMs } = this.#options;
    const { authorities, current, next } = stored;
    const isPublished = bundlesIn(targets).every((bundle) => includesAll(bundle, authorities));
    const state = `${bundleText(authorities)}${current?.cert}`;
    const hasOverlapped = this.#step.lastedMs(isPublished ? state : undefined) >= overlapMs;

    if (isUsable(next, authorities, host))
      return hasOverlapped && { description: 'serving the new one', result: switchOver(stored) };
    // Without a usable `next`, `current` is usable, or the Secret would have been repaired.
    if (remainingMs(current!.leaf) < lifetimeMs / 3)
      return { description: 'trusting a new authority', result: await trustNew(stored, host, lifetimeMs) };
    if (hasOverlapped && issuersOf(current!, authorities).length < authorities.length)
      return { description: 'dropping the old authority', result: dropOld(authorities, current!) };
    return false;
  }

  async #write(caller: Caller, secret: KubeObject | undefined, stored: Stored) {
    const data = toData(stored);
    if (secret) {
      const metadata = { resourceVersion: secret.metadata.resourceVersion };
      const handle = handleOf<{ data: unknown }>(new Pin(caller, kinds.Secret, secret));
      // Nothing else is removed. Other keys are somebody else's, and a Secret of type TLS must always have `tls.*`.
      await handle.patch({ metadata, data: { 'next.crt': null, 'next.key': null, ...data } });
    } else await new LiveClient(caller).create(kinds.Secret, { metadata: this.#options.secret, data });
    return stored;
  }
}
