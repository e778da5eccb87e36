import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const RUNTIME = join(import.meta.dirname, '../../packages/runtime');

/** A temporary folder in which the workspace's packages can be imported. */
export function scratch(files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'belay cli ')));
  onTestFinished(() => rmSync(path, { recursive: true }));
  symlinkSync(join(import.meta.dirname, '../node_modules'), join(path, 'node_modules'));
  const write = (name, text) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { path, write };
}

/** Runs the command from its sources. */
export function belay(args, { cwd = process.cwd(), env = {}, nodeFlags = [] } = {}) {
  const command = ['--conditions=belay-source', ...nodeFlags, join(RUNTIME, 'src/cli/main.ts'), ...args];
  const child = spawn(process.execPath, command, { cwd, env: { ...process.env, NO_COLOR: '1', ...env } });
  let output = '';
  let read = 0;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return {
    child,
    ended,
    /** Waits for output that comes after the last match. */
    async sees(pattern) {
      await expect.poll(() => output.slice(read), { timeout: 90_000 }).toMatch(pattern);
      const match = pattern.exec(output.slice(read));
      read += match.index + match[0].length;
      return match;
    },
  };
}
