import { homedir } from 'node:os';
import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { findBinary } from '../../testing/control-plane/binaries.ts';
import { packRuntime } from './pack.ts';
import { writeProject } from './project.ts';
import { printable, shellWord } from '../terminal.ts';

export function define(command: Command): void {
  command
    .description(
      'Writes a project with one resource, one controller, a test, a Dockerfile and manifests. ' +
        'It installs nothing, and writes nothing if one of its files is already there.',
    )
    .argument('<dir>', 'a new or existing folder, which also names the project')
    .option('--sidecar', "a controller that runs beside an application, in the application's Pod")
    .addHelpText(
      'after',
      `
Examples:
  belay init my-operator
  belay init "Config Agent" --sidecar
  belay init .`,
    )
    .action(async (dir: string, { sidecar }: { sidecar?: boolean }) => {
      if (!dir.trim()) command.error("error: Name a folder, or '.' for this one.");
      // A shell leaves the tilde alone inside quotes.
      const folder = resolve(dir.replace(/^~(?=\/|$)/, homedir));
      const files = await writeProject(folder, sidecar ? 'sidecar' : 'operator', packRuntime);
      const path = relative('.', folder) && (dir.startsWith('-') || dir.startsWith('~') ? folder : dir);
      const steps = [...(path ? [`cd ${shellWord(path)}`] : []), 'npm install', ...toolchainStep()];
      const list = (lines: string[]) => lines.map((line) => `  ${line}\n`).join('');
      const next = list([...steps, 'npm test', 'npm run dev']);
      process.stdout.write(printable(`Wrote ${folder}:\n${list(files)}\nNext:\n${next}`));
    });
}

function toolchainStep(): string[] {
  try {
    for (const name of ['etcd', 'kube-apiserver']) findBinary(name);
    return [];
  } catch {
    return ['npm run toolchain   # etcd, kube-apiserver and kubectl; needs micromamba, or see README.md'];
  }
}
