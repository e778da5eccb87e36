// Certificates that another tool issues, such as cert-manager, read from the folder where their Secret is mounted.
//
// Such a tool replaces the authority and the certificate in one write, which reaches each Pod's files at a different
// time. So the authority in `ca.crt` is added to what the targets trust, and nothing that is still valid is taken
// away: another replica may be serving under it. The new certificate is served only once the targets trust it.
import { unwatchFile, watchFile } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { isFor } from '../../api/http/trust.ts';
import { BelayError, messageOf } from '../../model/errors.ts';
import { decodeText } from '../../util/text.ts';
import {
  bundleText,
  includesAll,
  isInDate,
  joinBundles,
  parseBundle,
  parsePair,
  type Bundle,
  type KeyPair,
} from './pem.ts';
import { Stopwatch, type Source, type Supply } from './source.ts';
import { bundlesIn, type LiveTarget } from './targets.ts';

interface MountedOptions {
  readonly directory: string;
  readonly host: string;
  readonly log: Logger;
}

interface Files {
  readonly pair: KeyPair;
  readonly authorities: Bundle;
}

const FILES = ['tls.crt', 'tls.key', 'ca.crt'];
const STAT_INTERVAL_MS = 1000;
/** Catches what changes with time alone, such as a certificate that was not valid yet. */
const REREAD_MS = 60_000;
/** How long the API servers get to see a new authority in the targets. */
const SETTLE_MS = 3000;

export class MountedCertificates implements Source {
  readonly #options: MountedOptions;
  readonly #trusted = new Stopwatch();
  #serving: Files | undefined;

  constructor(options: MountedOptions) {
    this.#options = options;
  }

  /** It polls, because the kubelet updates the files by swapping a symbolic link, which inotify would not follow. */
  watch(onChange: () => void, signal: AbortSignal): void {
    for (const path of FILES.map((name) => join(this.#options.directory, name))) {
      watchFile(path, { interval: STAT_INTERVAL_MS }, onChange);
      signal.addEventListener('abort', () => unwatchFile(path, onChange));
    }
    // The files may have changed since they were first read.
    onChange();
  }

  async read(targets: readonly LiveTarget[]): Promise<Supply> {
    const old = this.#serving;
    // Files that are copied in one by one do not match until the last has arrived.
    const found = await this.#load().catch((error: unknown) => {
      if (!old) throw error;
      this.#options.log.warn(`${messageOf(error)} The certificate that was read before is still served.`);
      return old;
    });
    const bundles = bundlesIn(targets.filter((target) => !isInjected(target)));
    const isTrusted = bundles.every((bundle) => includesAll(bundle, found.authorities));
    const hasSettled =
      this.#trusted.lastedMs(isTrusted ? bundleText(found.authorities) : undefined) >= SETTLE_MS;
    const hasNewAuthority = old && bundles.length > 0 && !includesAll(old.authorities, found.authorities);
    const mustWait = hasNewAuthority && !hasSettled && isInDate(old.pair);
    const serving = (this.#serving = mustWait ? old : found);
    return {
      pair: serving.pair,
      bundleFor: (trusted, target) =>
        (target && isInjected(target)) || found.authorities.length === 0
          ? trusted
          : joinBundles(trusted, serving.authorities, found.authorities),
      againInMs: serving === found ? REREAD_MS : SETTLE_MS / 5,
    };
  }

  async #load(): Promise<Files> {
    const { directory, host } = this.#options;
    const refuse = (problem: string) =>
      new BelayError('BELAY_CONFIG', `Cannot serve the certificate in ${directory}: ${problem}`);
    const read = (name: string) =>
      readFile(join(directory, name)).then(decodeText, (error: NodeJS.ErrnoException) => {
        if (name === 'ca.crt' && error.code === 'ENOENT') return '';
        throw refuse(`${messageOf(error)}. Mount a Secret with tls.crt and tls.key there.`);
      });
    const [cert, key, authorities] = await Promise.all(FILES.map(read));
    const pair = parsePair(cert, key);
    if (!pair)
      throw refuse('tls.crt must be a PEM certificate, and tls.key its private key, with no passphrase.');
    if (!isFor(pair.leaf, host))
      throw refuse(`it is not for ${host}. Add that to its subject alternative names.`);
    if (!isInDate(pair))
      throw refuse(`it is valid only from ${pair.leaf.validFrom} to ${pair.leaf.validTo}. Have it renewed.`);
    return { pair, authorities: joinBundles(parseBundle(authorities)) };
  }
}

/** cert-manager's injector writes such a target's `caBundle`, and would undo each write of ours. */
function isInjected({ object }: LiveTarget): boolean {
  return Object.keys(object?.metadata.annotations ?? {}).some((key) =>
    key.startsWith('cert-manager.io/inject-'),
  );
}
