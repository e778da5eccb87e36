import type { IncomingMessage } from 'node:http';
import { refusalPauseMs, type HttpSettings } from './http.ts';

/** A request that hangs must not hold up the other downloads, so after this long the next one takes its turn. */
const TURN_MS = 2000;

/**
 * Keeps downloads from locking an account. Thirty keys with one outdated password would be thirty failed logins at
 * once, and again at each retry. So requests go one at a time until an answer shows what the server thinks of the
 * password. After a 401, that server does not get the same credentials again for some minutes.
 */
export class Logins {
  readonly #settings: HttpSettings;
  /** For the request that is going alone: whether it got an answer in its turn, other than a server error. */
  readonly #trials = new Map<string, Promise<boolean>>();
  readonly #refused = new Set<string>();

  constructor(settings: HttpSettings) {
    this.#settings = settings;
  }

  /** `login` stands for one server and one set of credentials. Resolves to nothing if the server refuses those. */
  async attempt(login: string, send: () => Promise<IncomingMessage>): Promise<IncomingMessage | undefined> {
    let answered = false;
    while (!answered && this.#trials.has(login)) answered = await this.#trials.get(login)!;
    if (this.#refused.has(login)) return undefined;
    const answer = send().then((response) => {
      if (response.statusCode !== 401) return response;
      response.destroy();
      this.#refused.add(login);
      setTimeout(() => this.#refused.delete(login), refusalPauseMs(this.#settings)).unref();
      return undefined;
    });
    if (!answered) {
      const trial = new Promise<boolean>((resolve) => {
        setTimeout(resolve, TURN_MS, false).unref();
        answer.then(
          (response) => resolve((response?.statusCode ?? 401) < 500),
          () => resolve(false),
        );
      });
      this.#trials.set(
        login,
        trial.finally(() => this.#trials.delete(login)),
      );
    }
    return answer;
  }
}
