import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];

/** One Ctrl-C reaches us twice, from the terminal and from npm. A second one means "hurry". */
const ECHO_MS = 300;

/**
 * Runs a command in a process group of its own and passes our signals on to it. Whatever is left
 * of the group is killed when the command ends, or when this process does, even by SIGKILL.
 * Resolves to the exit code as a shell reports it, and to the stop signal that we got, if any.
 */
export async function run([command, ...args], options) {
  let child;
  function signalGroup(signal) {
    try {
      process.kill(-Number(child.pid), signal);
    } catch {
      // The group has just ended.
    }
  }
  let interruptedBy;
  let interruptedAt = -Infinity;
  function interrupt(signal) {
    if (signal === interruptedBy && performance.now() - interruptedAt < ECHO_MS) return;
    interruptedBy = signal;
    interruptedAt = performance.now();
    signalGroup(signal);
  }
  function suspend() {
    signalGroup('SIGSTOP');
    process.kill(process.pid, 'SIGSTOP');
  }
  const handlers = [
    ...STOP_SIGNALS.map((signal) => [signal, interrupt]),
    ['SIGTSTP', suspend],
    ['SIGCONT', signalGroup],
    ['SIGWINCH', signalGroup],
  ];

  // Before the command starts, or a signal in between would end this process and leave the command running.
  for (const [signal, handler] of handlers) process.on(signal, handler);
  try {
    child = spawn(command, args, { ...options, detached: true });
    return { exitCode: await untilGroupEnds(child, command), interruptedBy };
  } finally {
    for (const [signal, handler] of handlers) process.off(signal, handler);
  }
}

async function untilGroupEnds(child, command) {
  if (child.pid === undefined) {
    const [error] = await once(child, 'error');
    const reason = error.code === 'ENOENT' ? 'there is no such command' : error.message;
    throw Object.assign(new Error(`Cannot run ${command}: ${reason}.`), { exitCode: 127 });
  }
  const reaper = spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${child.pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const [code, signal] = await once(child, 'exit');
  reaper.stdin.end();
  await once(reaper, 'exit');
  return code ?? exitCodeOf(signal);
}

export function exitCodeOf(signal) {
  return 128 + constants.signals[signal];
}
