import { fork, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { extname, relative } from 'node:path';
import { settlesWithin } from '../../util/wait.ts';
import type { Job, News } from './child.ts';
import { say, showLog } from './log.ts';
import { stampOf } from './stamp.ts';

/** How long the module gets to drain and exit, before it is killed. */
const STOP_TIMEOUT_MS = 5000;

/** One process that runs the module, from its start until it is disposed of. A new process has no stale imports. */
export class DevRun implements AsyncDisposable {
  /** The module turned out to be a sidecar, and must be run again with a Pod. */
  needsPod = false;
  /** Each file as it was just before the module read it. A stamp taken later would miss an edit made during loading. */
  readonly #stamps = new Map<string, string>();
  readonly #child: ChildProcess;
  readonly #reaper: ChildProcess;
  readonly #exited: Promise<unknown>;
  readonly #closed: Promise<unknown>;
  #stopping = false;

  constructor(job: Job, env: NodeJS.ProcessEnv) {
    this.#stamps.set(job.path, stampOf(job.path));
    const program = new URL(`child${extname(import.meta.url)}`, import.meta.url);
    const child = fork(program, [JSON.stringify(job)], {
      env: { ...env, BELAY_DEBUG: 'true', LOG_LEVEL: env['LOG_LEVEL'] || 'debug' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      detached: true,
    });
    // If this process is killed it runs no clean-up, but the kernel still closes its pipes. This shell waits for that,
    // and then kills the module's process group, which includes anything that the module has started.
    this.#reaper = spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${child.pid}`], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    this.#child = child;
    this.#exited = once(child, 'exit').finally(() => this.#reaper.stdin!.destroy());
    this.#closed = Promise.all([once(child, 'close'), once(this.#reaper, 'exit')]);
    showLog(child.stdout!);
    showLog(child.stderr!);
    child.on('message', (news: News) => {
      if (news.type === 'needs-pod') this.needsPod = true;
      else if (news.type === 'file' && !this.#stamps.has(news.path)) this.#stamps.set(news.path, news.stamp);
    });
    child.on('close', (code, signal) => {
      if (this.#stopping || this.needsPod) return;
      say(`The module ended with ${signal ?? `code ${code}`}. Save a file to start it again.`);
    });
  }

  /** Polling sees what file events miss: a save by rename, a folder that appears, a mount shared with a host. */
  changedFile(): string | undefined {
    for (const [path, stamp] of this.#stamps) if (stampOf(path) !== stamp) return relative('.', path);
    return undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stopping = true;
    this.#child.kill('SIGTERM');
    if (!(await settlesWithin(this.#exited, STOP_TIMEOUT_MS))) this.#child.kill('SIGKILL');
    // A process that left the group may hold the pipes open for ever.
    await settlesWithin(this.#closed, STOP_TIMEOUT_MS);
    for (const pipe of [this.#child.stdout, this.#child.stderr]) pipe?.destroy();
  }
}
