import * as is from '../../util/options.ts';

export interface CertificateOptions {
  /** A folder with `tls.crt`, `tls.key` and perhaps `ca.crt`, which another tool renews. Belay then issues nothing. */
  readonly directory?: string | undefined;
  /** How long an issued certificate is valid. It is renewed when a third of that is left. Default 90 days. */
  readonly lifetimeMs?: number | undefined;
  /**
   * How long a rotation waits between its steps, for all replicas and API servers to catch up. Default 10 minutes, or
   * a tenth of `lifetimeMs` if that is less.
   */
  readonly overlapMs?: number | undefined;
}

const DAY_MS = 86_400_000;

/** Checks the options, and fills in the defaults. */
export function certificateSettings(options: CertificateOptions = {}) {
  const where = 'webhookServer: certificates';
  is.checkOptions(where, options, {
    directory: is.text,
    lifetimeMs: is.integer(1000, 3650 * DAY_MS),
    overlapMs: is.integer(100, DAY_MS),
  });
  const { directory, lifetimeMs = 90 * DAY_MS, overlapMs = Math.min(600_000, lifetimeMs / 10) } = options;
  if (directory && (options.lifetimeMs || options.overlapMs))
    throw new TypeError(
      `${where}: with 'directory' Belay issues nothing, so remove 'lifetimeMs' and 'overlapMs'.`,
    );
  if (overlapMs > lifetimeMs / 10)
    throw new TypeError(
      `${where}: 'overlapMs' may be at most a tenth of 'lifetimeMs', so that a rotation ends before the old certificate does.`,
    );
  return { directory, lifetimeMs, overlapMs };
}

export type CertificateSettings = ReturnType<typeof certificateSettings>;
