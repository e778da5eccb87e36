import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { refusalPauseMs, type HttpSettings } from './http.ts';

/** A slow answer to the first request holds up the others for this long at most. */
const MAX_WAIT_MS = 2000;

/**
 * Keeps downloads from locking an account. Thirty keys with one outdated password would be thirty failed logins at
 * once, and again at each retry. So the first request of a burst goes alone, and after a 401 that server does not get
 * the same credentials again for some minutes.
 */
export class Logins {
  readonly #settings: HttpSettings;
  readonly #first = new Map<string, Promise<unknown>>();
  readonly #refused = new Set<string>();

  constructor(settings: HttpSettings) {
    this.#settings = settings;
  }

  /** `login` stands for one server and one set of credentials. Resolves to nothing if the server refuses those. */
  async attempt(login: string, send: () => Promise<IncomingMessage>): Promise<IncomingMessage | undefined> {
    const first = this.#first.get(login);
    if (first) await first;
    if (this.#refused.has(login)) return undefined;
    const answer = send().then((response) => {
      if (response.statusCode !== 401) return response;
      response.destroy();
      this.#refused.add(login);
      setTimeout(() => this.#refused.delete(login), refusalPauseMs(this.#settings)).unref();
      return undefined;
    });
    if (!first) {
      const waited = Promise.race([answer.catch(() => {}), sleep(MAX_WAIT_MS, undefined, { ref: false })]);
      this.#first.set(
        login,
        waited.then(() => this.#first.delete(login)),
      );
    }
    return answer;
  }
}
