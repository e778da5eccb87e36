import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../model/errors.ts';
import { printable } from './terminal.ts';

/** Each file exports `define`, which gives the command its options and its action. */
const commands: Record<string, [summary: string, load: () => Promise<{ define(command: Command): void }>]> = {
  init: ['write a new project with a controller and its test', () => import('./init/command.ts')],
  dev: ['run a module on a local control plane, and restart it on changes', () => import('./dev/command.ts')],
  status: ['show what a manager is waiting for, object by object', () => import('./status/command.ts')],
  manifests: ['print the CRDs, RBAC and workload for a module', () => import('./manifests/command.ts')],
  types: ['print typed kinds for CRDs, from files or a cluster', () => import('./types/command.ts')],
  'compare-crds': [
    "compare two releases' CRDs, and fail if a change could harm objects",
    () => import('./compare-crds/command.ts'),
  ],
  install: [
    'show what manifests would change, ask, and apply exactly that',
    () => import('./install/command.ts'),
  ],
};

/** Loads only the commands that `words` name, so that each starts quickly. */
export async function createProgram(words = Object.keys(commands)): Promise<Command> {
  const packageJson = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  const program = new Command('belay')
    .description('Tools for Kubernetes controllers written with Belay.')
    .version((JSON.parse(packageJson) as { version: string }).version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText(
      'after',
      `
Examples:
  belay init my-operator
  belay dev src/main.ts
  belay install -f deploy/
  belay help install`,
    )
    .addHelpText('afterAll', '\nExit status: 0 on success, 1 on failure, 2 on wrong usage.');
  for (const [name, [summary, load]] of Object.entries(commands)) {
    const command = program.command(name).summary(summary);
    if (words.includes(name)) (await load()).define(command);
  }
  return program;
}

export async function runProgram(): Promise<void> {
  // A reader such as `head` may leave early, and that must not cut a command off half way.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await (await createProgram(process.argv.slice(2))).parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      console.error(`error: ${printable(messageOf(error))}`);
      process.exitCode = 1;
    }
  }
}
