import { expect, test } from 'vitest';
import manifest from '../../packages/runtime/package.json' with { type: 'json' };
import { createProgram } from '../../packages/runtime/src/cli/program.ts';
import { belay } from './support.ts';

test('the help of every command has examples, --version and the exit codes', async () => {
  const { commands } = await createProgram();
  expect(commands.map((command) => command.name())).toEqual(
    expect.arrayContaining(['init', 'dev', 'status']),
  );
  for (const command of commands) {
    let help = '';
    command.configureOutput({ writeOut: (text) => void (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`--version[^]*Examples:\n.*belay ${command.name()} [^]*Exit status`));
  }
});

test.for([
  [['dev', '--version'], 0, manifest.version],
  [['init', '--help'], 0, '--sidecar'],
  [[], 2, 'Usage: belay'],
  [['statu'], 2, 'Did you mean status?'],
  [['init', ''], 2, 'Name a folder'],
  [['dev', 'main.ts', '--context', ''], 2, 'must not be empty'],
  [['dev', 'absent.ts'], 1, 'absent.ts is not a file'],
])('belay %j ends with the conventional code', async ([args, code, text]) => {
  expect(await belay(args).ended).toEqual({ code, output: expect.stringContaining(text) });
});

test.for([
  ['22.17.0', 1],
  // The last release ran on this one, so it only gets a warning.
  ['24.2.0', 0],
])('Node %s is named as too old, and the exit code is %i', async ([version, code]) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
  expect(await belay(['--version'], { nodeFlags: ['--import', pretend] }).ended).toEqual({
    code,
    output: expect.stringContaining(`or Node 24.3 or later, and this is ${version}`),
  });
});
