import { spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { access, constants } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from './disk.ts';
import { reasonOf } from './http.ts';

const TIMEOUT_MS = 300_000;
/** Of each stream. The end is kept, because that is where a script says why it failed. */
const MAX_OUTPUT_LENGTH = 4096;
/** A process that the script left in the background keeps its pipes open, so their end may never come. */
const LAST_OUTPUT_MS = 500;

export interface ScriptResult {
  readonly failure: string | undefined;
  readonly stdout?: string | undefined;
  readonly stderr?: string | undefined;
}

/** Runs the file at `path`. A script inherits the passwords, and `set -x` prints them, so `secrets` are masked. */
export async function runScript(
  path: string,
  secrets: readonly string[],
  signal: AbortSignal,
): Promise<ScriptResult> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    signal.throwIfAborted();
    const child = await start(path);
    const killer = addAbortListener(AbortSignal.any([signal, timeout]), () => killGroup(child.pid!));
    const stdout = tailOf(child.stdout as Socket, secrets);
    const stderr = tailOf(child.stderr as Socket, secrets);
    const closed = new Promise((resolve) => child.once('close', resolve));
    const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
    killer[Symbol.dispose]();
    await Promise.race([closed, sleep(LAST_OUTPUT_MS)]);
    const ending = timeout.aborted
      ? 'ran for more than 5 minutes'
      : `ended with ${killedBy ?? `status ${code}`}`;
    return { failure: code === 0 ? undefined : `it ${ending}`, stdout: stdout(), stderr: stderr() };
  } catch (error) {
    const advice =
      'SCRIPT must be the path of a file, with no arguments. Its interpreter must exist, and its lines must not end in CRLF';
    return { failure: `${reasonOf(error)}. ${advice}` };
  }
}

/** A script that hangs is usually waiting for a program that it started, which would outlive the script alone. */
function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // They have all just ended.
  }
}

async function start(path: string) {
  // A file in a ConfigMap volume is not executable unless the volume says so.
  const needsShell = await access(path, constants.X_OK).then(
    () => false,
    (error: unknown) => hasCode(error, 'EACCES'),
  );
  const child = spawn(needsShell ? 'sh' : path, needsShell ? [path] : [], {
    stdio: ['ignore', 'pipe', 'pipe'],
    // In a process group of its own.
    detached: true,
  });
  await once(child, 'spawn');
  return child;
}

/** Reads a stream for as long as it lasts, and returns what gives its last part so far. */
function tailOf(stream: Socket, secrets: readonly string[]): () => string | undefined {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  // A cut may fall within a secret, and its rest would match nothing. So this much more is kept, and then dropped.
  const margin = longestFirst[0]?.length ?? 0;
  let text = '';
  stream.unref().setEncoding('utf8');
  stream.on('data', (chunk: string) => (text = (text + chunk).slice(-MAX_OUTPUT_LENGTH - margin - 1)));
  return () => {
    const masked = longestFirst.reduce((rest, each) => rest.replaceAll(each, '*'.repeat(each.length)), text);
    const shown = masked.length > MAX_OUTPUT_LENGTH ? `[cut]${masked.slice(-MAX_OUTPUT_LENGTH)}` : masked;
    return shown.trimEnd() || undefined;
  };
}
