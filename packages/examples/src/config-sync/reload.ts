import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Folder } from './folder.ts';
import { isSuccess, pauseMs, reasonOf, send, type HttpSettings } from './http.ts';
import type { Report } from './report.ts';

interface Credential {
  readonly value: string | undefined;
  /** Read for each request, so that it can be rotated. It wins over `value`. */
  readonly file: string | undefined;
}

export interface ReloadSettings extends HttpSettings {
  readonly url: string | undefined;
  readonly method: string;
  readonly payload: string | undefined;
  readonly username: Credential;
  readonly password: Credential;
  readonly encoding: BufferEncoding;
  readonly script: string | undefined;
  readonly skipFirstRequest: boolean;
  /** A batch ends when nothing has changed for this long. */
  readonly quietMs: number;
}

/** A batch that never goes quiet ends after this many quiet periods. */
const MAX_BATCH_PERIODS = 10;
const SCRIPT_TIMEOUT_MS = 300_000;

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
      for (
        let periods = 0, seen = -1;
        seen !== this.#folder.revision && periods < MAX_BATCH_PERIODS;
        periods++
      ) {
        seen = this.#folder.revision;
        await sleep(this.#settings.quietMs, undefined, { signal: this.#signal });
      }
      await this.reload();
    }
  }

  /** Covers every change so far, if there was one. What changes between two attempts joins this batch. */
  async reload({ request = true } = {}): Promise<void> {
    const { url, script, retries } = this.#settings;
    let scripted: number | undefined;
    for (let failures = 1; ; failures++) {
      const revision = await this.#folder.owedRevision();
      if (revision === undefined) return;
      if (script && scripted !== revision) await this.#attempt('script', () => this.#runScript(script));
      scripted = revision;
      if (!url || !request || (await this.#attempt('request', () => this.#request(url))))
        return this.#folder.markReloaded(revision);
      if (failures > retries)
        return this.#report.log.error('Gave up on the reload after REQ_RETRY_TOTAL retries');
      await sleep(pauseMs(this.#settings, failures), undefined, { signal: this.#signal });
    }
  }

  async #attempt(step: 'script' | 'request', action: () => Promise<void>): Promise<boolean> {
    const failure = await action().then(() => undefined, reasonOf);
    this.#signal.throwIfAborted();
    this.#report.reloaded(step, failure);
    return failure === undefined;
  }

  async #runScript(path: string): Promise<void> {
    const child = spawn(path, {
      stdio: ['ignore', 'ignore', 'inherit'],
      signal: this.#signal,
      killSignal: 'SIGKILL',
    });
    // spawn's own timeout outlives a program that never started.
    const timer = setTimeout(() => child.kill('SIGKILL'), SCRIPT_TIMEOUT_MS);
    try {
      const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
      if (code !== 0) throw new Error(`it ended with ${signal ?? `status ${code}`}`);
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code) throw error;
      const advice = 'SCRIPT must be the path of an executable file, with no arguments';
      throw new Error(`${reasonOf(error)}. ${advice}`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }

  async #request(url: string): Promise<void> {
    const { method, payload, insecure, timeoutMs, encoding } = this.#settings;
    const username = await read(this.#settings.username);
    const password = await read(this.#settings.password);
    const body = method === 'POST' ? payload : undefined;
    const headers: Record<string, string> = {};
    if (body) headers['content-type'] = 'application/json';
    if (username && password) {
      const pair = `${username}:${password}`;
      const bytes = Buffer.from(pair, encoding);
      if (bytes.toString(encoding) !== pair)
        throw new Error('the credentials need REQ_BASIC_AUTH_ENCODING=utf-8');
      headers['authorization'] = `Basic ${bytes.toString('base64')}`;
    }
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(timeoutMs)]);
    // A redirect is not followed: it usually leads to a login page, whose 200 would pass for a reload.
    const response = await send(new URL(url), { method, headers, body, insecure, signal });
    response.destroy();
    if (!isSuccess(response)) throw new Error(`the answer has status ${response.statusCode}`);
  }
}

async function read({ value, file }: Credential): Promise<string | undefined> {
  if (!file) return value;
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new Error(`cannot read ${file} (${reasonOf(error)})`);
  });
  return text.trim();
}
