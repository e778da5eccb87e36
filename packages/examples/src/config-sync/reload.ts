import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { basicAuth, secretsOf, type Credentials } from './credentials.ts';
import type { Folder } from './folder.ts';
import {
  isRefusal,
  isSuccess,
  MAX_PAUSE_MS,
  pauseMs,
  reasonOf,
  refusalPauseMs,
  send,
  type HttpSettings,
} from './http.ts';
import type { Report } from './report.ts';
import { runScript } from './script.ts';

export interface ReloadSettings extends HttpSettings {
  readonly url: string | undefined;
  readonly method: string;
  readonly payload: string | undefined;
  readonly credentials: Credentials;
  readonly script: string | undefined;
  /** Their passwords are masked in what the script prints. */
  readonly masked: readonly Credentials[];
  readonly skipFirstRequest: boolean;
  /** A batch ends when nothing has changed for this long. */
  readonly quietMs: number;
}

/** Why the next request must wait for longer than the usual backoff. */
interface Hold {
  readonly until: number;
  /** Whether something has changed that may get another answer. */
  isLifted(revision: number): boolean | Promise<boolean>;
}

interface Failure {
  readonly reason: string;
  /** The same request, sent again soon, would get the same answer. */
  readonly refused?: boolean;
  readonly hold?: Hold;
}

/** A batch that never goes quiet ends after this many quiet periods. */
const MAX_BATCH_PERIODS = 10;

/** Tells the application that the folder has changed: runs the script, then sends the request. */
export class Reloader {
  readonly #settings: ReloadSettings;
  readonly #folder: Folder;
  readonly #report: Report;
  readonly #signal: AbortSignal;

  constructor(settings: ReloadSettings, folder: Folder, report: Report, signal: AbortSignal) {
    this.#settings = settings;
    this.#folder = folder;
    this.#report = report;
    this.#signal = signal;
  }

  /** One reload for each batch, until the signal aborts. */
  async follow(): Promise<never> {
    for (;;) {
      if (!this.#folder.reloadOwed) await once(this.#folder, 'change', { signal: this.#signal });
      await this.#endOfBatch(-1);
      await this.reload();
    }
  }

  /** Covers every change so far, if there was one. What changes between two attempts joins this batch. */
  async reload({ request = true } = {}): Promise<void> {
    const { url, script, retries } = this.#settings;
    let scripted: number | undefined;
    let hold: Hold | undefined;
    for (let failures = 0; ;) {
      const revision = await this.#folder.owedRevision();
      if (revision === undefined) return;
      if (script && scripted !== revision) await this.#runScript(script);
      scripted = revision;
      if (!url || !request) return this.#folder.markReloaded(revision);

      // A hold is on the request alone, so the loop goes round, and the script still runs for each batch.
      if (hold && performance.now() < hold.until && !(await hold.isLifted(revision))) {
        await this.#pause(pauseMs(this.#settings, 1));
        await this.#endOfBatch(revision);
        continue;
      }
      const failure = await this.#request(url, revision).catch((error): Failure => ({
        reason: reasonOf(error),
      }));
      this.#signal.throwIfAborted();
      this.#report.reloaded('request', failure?.reason);
      if (!failure) return this.#folder.markReloaded(revision);
      if (failure.refused && retries < Infinity)
        return this.#report.log.error('Gave up on the reload, because a retry would get the same answer');
      if (++failures > retries)
        return this.#report.log.error('Gave up on the reload after REQ_RETRY_TOTAL retries');
      hold = failure.hold;
      if (!failure.refused) await this.#pause(pauseMs(this.#settings, failures));
    }
  }

  /** Resolves at once if nothing has changed since the revision `seen`. */
  async #endOfBatch(seen: number): Promise<void> {
    for (let periods = 0; seen !== this.#folder.revision && periods < MAX_BATCH_PERIODS; periods++) {
      seen = this.#folder.revision;
      await this.#pause(this.#settings.quietMs);
    }
  }

  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#signal });
  }

  async #runScript(path: string): Promise<void> {
    const { masked, url = '' } = this.#settings;
    const secrets = (await Promise.all(masked.map(secretsOf))).flat();
    // As it was typed, since that is how the script inherits it. A parsed URL would have escaped some characters.
    secrets.push(...(/^[^/]*\/\/[^/:]*:([^/]+)@/.exec(url)?.slice(1) ?? []));
    const { failure, ...output } = await runScript(path, secrets, this.#signal);
    this.#signal.throwIfAborted();
    this.#report.reloaded('script', failure, output);
  }

  async #request(url: string, revision: number): Promise<Failure | undefined> {
    const { method, payload, insecure, timeoutMs, credentials } = this.#settings;
    const authorization = await basicAuth(credentials);
    const body = method === 'POST' ? payload : undefined;
    const headers = {
      ...(body && { 'content-type': 'application/json' }),
      ...(authorization && { authorization }),
    };
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(timeoutMs)]);
    // A redirect is not followed: it usually leads to a login page, whose 200 would pass for a reload.
    const response = await send(new URL(url), { method, headers, body, insecure, signal });
    response.destroy();
    return isSuccess(response) ? undefined : this.#failureOf(response, authorization, revision);
  }

  #failureOf(response: IncomingMessage, authorization: string | undefined, revision: number): Failure {
    const { statusCode = 0 } = response;
    const reason = `the answer has status ${statusCode}`;
    const longPauseMs = refusalPauseMs(this.#settings);
    if (!isRefusal(response)) {
      const waitMs = retryAfterMs(response);
      const hold = { until: performance.now() + Math.min(waitMs, longPauseMs), isLifted: () => false };
      // METHOD=LIST holds up the start of its Pod, so it gives up rather than wait for minutes.
      return { reason, hold, refused: waitMs > MAX_PAUSE_MS };
    }
    // Other files may cure a 400 or a 422. They cure no failed login, and a busy folder must not cause many of those.
    const isLogin = statusCode === 401 || statusCode === 403 || statusCode < 400;
    const isLifted = async (now: number) =>
      (!isLogin && now !== revision) ||
      authorization !== (await basicAuth(this.#settings.credentials).catch(() => authorization));
    const advice = isLogin ? 'Check REQ_URL and its credentials' : 'Check REQ_URL, REQ_METHOD and the files';
    const next = `The next try is in ${Math.round(longPauseMs / 60_000)} minutes, or when ${isLogin ? 'a credentials' : 'a'} file changes`;
    return {
      reason: [reason, advice, ...(this.#settings.retries < Infinity ? [] : [next])].join('. '),
      refused: true,
      hold: { until: performance.now() + longPauseMs, isLifted },
    };
  }
}

/** The header holds a number of seconds, or a date. */
function retryAfterMs({ headers: { 'retry-after': text = '0' } }: IncomingMessage): number {
  return (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0;
}
