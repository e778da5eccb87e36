#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../core/errors.ts';
import { printable } from './terminal.ts';

/** Each file exports `define`, which gives the command its options and its action. */
const commands: Record<string, [summary: string, load: () => Promise<{ define(command: Command): void }>]> = {
  install: ['show what manifests would change, ask, and apply exactly that', () => import('./install.ts')],
  manifests: ['print the CRDs, RBAC and workload for a module', () => import('./manifests.ts')],
};

const packageJson = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
const program = new Command('belay')
  .description('Tools for Kubernetes controllers written with Belay.')
  .version((JSON.parse(packageJson) as { version: string }).version)
  .exitOverride()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText(
    'after',
    `
Examples:
  belay install -f deploy/
  belay help install

Exit status: 0 on success, 1 on failure, 2 on wrong usage.`,
  );

// A reader such as `head` may leave early, and that must not cut a command off half way.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  const wanted = process.argv.slice(2).find((word) => Object.hasOwn(commands, word));
  for (const [name, [summary, load]] of Object.entries(commands)) {
    const command = program.command(name).summary(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`error: ${printable(messageOf(error))}`);
    process.exitCode = 1;
  }
}
