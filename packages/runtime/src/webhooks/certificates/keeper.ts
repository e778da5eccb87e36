// Keeps this replica's certificate, and the `caBundle` of each target, in line with the source. A target is a webhook
// configuration or a CRD with conversion. The source is Belay's own Secret, or mounted files.
//
// Every replica writes `caBundle`, since a `kubectl replace` or a Helm upgrade can wipe it while nobody leads.
// The race. A replica that is behind could then undo a rotation:
//
//   1. A replica reads the Secret, which names authority A. It is paused.
//   2. The leader rotates to B, and the targets follow.
//   3. The replica wakes, sees B in a target, and "repairs" it to A. Every call fails.
//
// So a watch only prompts a sync, and each sync reads live: first the targets, then the source. Its writes are locked
// on the targets' versions, so what it writes is never older than what it replaces.
import type { Logger } from 'pino';
import { until, type Caller } from '../../client/caller.ts';
import type { Runnable } from '../../manager/runnable.ts';
import type { WebhookDeps } from '../../manager/webhooks.ts';
import { hasStatus, IncarnationMismatchError, isTransient, messageOf } from '../../model/errors.ts';
import { kinds } from '../../model/kinds.ts';
import { gauge } from '../../util/metrics.ts';
import { TokenBucket } from '../../util/token-bucket.ts';
import { abortable, backoffMs, retrying, settlesWithin, sleep } from '../../util/wait.ts';
import type { ReviewServer } from '../server.ts';
import { clientConfig, hostOf, type Site } from '../site.ts';
import { IssuedCertificates } from './issued.ts';
import { MountedCertificates } from './mounted.ts';
import type { CertificateSettings } from './options.ts';
import { bundleText, toBase64 } from './pem.ts';
import type { Source, Supply } from './source.ts';
import { readTarget, writeBundles, type LiveTarget, type Target } from './targets.ts';
import { watchObject } from './watch-object.ts';

interface KeeperOptions extends WebhookDeps {
  readonly site: Site;
  readonly settings: CertificateSettings;
  readonly targets: readonly Target[];
  readonly server: Pick<ReviewServer, 'setCertificate'>;
}

const RETRY = { baseMs: 50, maxMs: 5000 };

/** Once it has started, the server has a certificate. It goes on until it is stopped, and so through the drain. */
export class CertificateKeeper implements Runnable {
  /** Starts after the manager has created its CRDs and configurations, and is up once they trust the certificate. */
  readonly publishing: Runnable = {
    start: async (signal) => {
      await this.#persistently(() => this.#sync(), signal);
      this.#warnOfMissingHooks();
    },
  };
  /** Lets this replica take rotations through their steps, for each term that it leads. */
  readonly rotating: Runnable = {
    needsLease: true,
    start: (term) => {
      this.#term = term;
      this.#prompt.resolve();
    },
  };

  readonly #options: KeeperOptions;
  readonly #log: Logger;
  readonly #host: string;
  readonly #caller: Caller;
  readonly #source: Source;
  readonly #stopped = new AbortController();
  /** Resolved to ask for a sync now. */
  #prompt = Promise.withResolvers<void>();
  #lastSync: Promise<unknown> = Promise.resolve();
  #term: AbortSignal | undefined;
  #targets: readonly LiveTarget[] = [];
  #supply: Supply | undefined;

  constructor(options: KeeperOptions) {
    const { site, settings, watchTimeoutMs } = options;
    const log = (this.#log = options.logger.child({ part: 'certificates' }));
    const host = (this.#host = hostOf(clientConfig(site, '/')));
    const caller = (this.#caller = until(options.caller, this.#stopped.signal));
    const secret = { namespace: site.namespace, name: site.secretName };
    this.#options = options;
    this.#source = settings.directory
      ? new MountedCertificates({ directory: settings.directory, host, log })
      : new IssuedCertificates({ ...settings, secret, host, watchTimeoutMs, caller, log });
  }

  /** The `caBundle` for a configuration that is about to be created. It is empty until `start` has resolved. */
  get caBundle(): string {
    return toBase64(bundleText(this.#supply?.bundleFor([]) ?? []));
  }

  async start(starting: AbortSignal): Promise<void> {
    // The targets are not written yet. If one of the hooks is for CRDs, a write to a CRD fails until the server is up.
    await this.#persistently(() => this.#read(), starting);
    const { signal } = this.#stopped;
    signal.throwIfAborted();
    const prompt = () => this.#prompt.resolve();
    this.#source.watch(prompt, signal);
    const deps = { ...this.#caller, log: this.#log, timeoutMs: this.#options.watchTimeoutMs };
    for (const target of this.#options.targets) watchObject(deps, target, prompt, signal);
    const withdraw = gauge(
      this.#options.registry,
      'belay_webhook_certificate_expiry_timestamp_seconds',
      'When the certificate that this replica serves expires.',
      [],
      () => [[{}, this.#supply!.pair.leaf.validToDate.getTime() / 1000]],
    );
    signal.addEventListener('abort', withdraw);
    this.#run(signal).catch(() => {}); // It ends only by being stopped.
  }

  stop(): void {
    this.#stopped.abort();
    this.#prompt.resolve();
  }

  async #run(signal: AbortSignal): Promise<never> {
    // A tool that reverts `caBundle` would otherwise fight us as fast as the API server allows.
    const limit = new TokenBucket(10, 10);
    for (let failures = 0; ;) {
      const waitMs = failures ? backoffMs(failures, RETRY.baseMs, RETRY.maxMs) : this.#supply!.againInMs;
      await settlesWithin(this.#prompt.promise, waitMs);
      await sleep(limit.take(performance.now()), signal);
      this.#prompt = Promise.withResolvers();
      try {
        await this.#sync();
        failures = 0;
      } catch (error) {
        signal.throwIfAborted();
        this.#report(error);
        failures++;
      }
    }
  }

  /** An outage is waited out, for as long as the manager's start may take. A refusal ends the start. */
  #persistently(work: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    const shouldRetry = (error: unknown) => {
      const mayPass = isLostRace(error) || isTransient(error);
      if (mayPass) this.#report(error);
      return mayPass;
    };
    return abortable(retrying(work, { ...RETRY, signal, shouldRetry }), signal);
  }

  /** One at a time, or an older certificate could be set after a newer one. */
  #sync(): Promise<void> {
    const sync = this.#lastSync.then(async () => this.#publish(await this.#read()));
    this.#lastSync = sync.catch(() => {});
    return sync;
  }

  async #read(): Promise<Supply> {
    const { targets, server, leaderCaller } = this.#options;
    this.#targets = await Promise.all(targets.map((target) => readTarget(this.#caller, target, this.#host)));
    const leader = this.#term && !this.#term.aborted ? until(leaderCaller, this.#term) : undefined;
    const supply = await this.#source.read(this.#targets, leader);
    if (supply.pair.cert !== this.#supply?.pair.cert) {
      server.setCertificate(supply.pair);
      const { serialNumber, validToDate } = supply.pair.leaf;
      this.#log.info({ serialNumber, expires: validToDate }, `Serving a certificate for ${this.#host}`);
    }
    return (this.#supply = supply);
  }

  async #publish(supply: Supply): Promise<void> {
    // Each is tried, whatever becomes of the others: a hook on CRDs refuses our write until its own `caBundle` is right.
    const writes = this.#targets.map(async (target) => {
      if (await writeBundles(this.#caller, target, (trusted) => supply.bundleFor(trusted, target)))
        this.#log.info(`Wrote the caBundle of the ${target.kind.kind} ${target.name}`);
    });
    await Promise.allSettled(writes);
    await Promise.all(writes);
  }

  /** Without this, hooks that were never installed would let everything through in silence. */
  #warnOfMissingHooks(): void {
    for (const { kind, name, object, clients } of this.#targets) {
      // The leader may be yet to add conversion to a CRD.
      if (clients.length > 0 || kind === kinds.CustomResourceDefinition) continue;
      const problem = object ? `does not lead to ${this.#host}` : 'does not exist';
      this.#log.warn(
        `The ${kind.kind} ${name} ${problem}, so its hooks are not called. Install what \`belay manifests\` prints.`,
      );
    }
  }

  #report(error: unknown): void {
    const message = `Keeping the certificate current failed, and will be tried again. ${messageOf(error)}`;
    this.#log[isLostRace(error) ? 'debug' : 'warn'](message);
  }
}

function isLostRace(error: unknown): boolean {
  return error instanceof IncarnationMismatchError || hasStatus(error, 409);
}
