import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { readCrds, type FoundCrd } from '../../install/files/crd-files.ts';
import { repeated } from '../flags.ts';
import { printable } from '../terminal.ts';
import { HEADER, moduleFor } from './module.ts';

interface Flags {
  readonly filename?: string[];
  readonly recursive?: boolean;
  readonly apiVersion?: string[];
  readonly output?: string;
  readonly check?: boolean;
  readonly kubeconfig?: string;
  readonly context?: string;
}

export function define(command: Command): void {
  command
    .description(
      'Prints a TypeScript module with a typed kind for each CustomResourceDefinition in some files, or in a cluster.',
    )
    .argument('[names...]', 'only these CRDs or API groups; without -f, they are read from the cluster')
    .addOption(
      new Option(
        '-f, --filename <path>',
        'a YAML or JSON file, a directory of them, or - for standard input; may be repeated',
      )
        .argParser(repeated())
        .conflicts(['kubeconfig', 'context']),
    )
    .option('-R, --recursive', 'read subdirectories too')
    .option(
      '--api-version <group/version>',
      'use this version in place of the stored one; may be repeated',
      repeated(),
    )
    .option('-o, --output <file>', 'write the module to this file')
    .option('--check', 'write nothing, and fail if the --output file is stale')
    .option('--kubeconfig <path>', 'default: $KUBECONFIG, then ~/.kube/config')
    .option('--context <name>', 'the kubeconfig context to use')
    .addHelpText(
      'after',
      `
Examples:
  belay types -f crds/ -o src/kinds.ts
  belay types -f crds/ -o src/kinds.ts --check
  belay types certificates.cert-manager.io monitoring.coreos.com`,
    )
    .action((names: string[], flags: Flags) => types(names, flags, command));
}

async function types(names: string[], flags: Flags, command: Command): Promise<void> {
  const { filename, output, check, kubeconfig, context } = flags;
  if (check && output === undefined)
    command.error('error: --check needs --output, the file to compare with.');
  if (!filename && names.length === 0 && !kubeconfig && !context)
    command.error('error: Give files with -f, or name the CRDs or API groups to read from the cluster.');
  const path = names.find((name) => /[/\\]|\.(ya?ml|json)$|^[.-]$/.test(name));
  if (path)
    command.error(
      printable(`error: '${path}' is not the name of a CRD or a group. For a file, use -f ${path}.`),
    );

  const available = filename
    ? await readCrds(filename, flags.recursive)
    : await (await import('./cluster.ts')).fetchCrds(names, { kubeconfig, context });
  const { text, notes } = moduleFor(select(available, names), flags.apiVersion);
  for (const note of notes) console.error(`warning: ${note}`);
  if (output === undefined) process.stdout.write(text);
  else if (check) assertCurrent(output, text);
  else write(output, text);
}

function select(crds: FoundCrd[], names: readonly string[]): FoundCrd[] {
  if (crds.length === 0) throw new Error('The cluster has no CRDs. Check the context.');
  const selects = (name: string, { manifest }: FoundCrd) =>
    name === manifest.metadata.name || name === manifest.spec.group;
  const unknown = names.find((name) => !crds.some((crd) => selects(name, crd)));
  if (unknown !== undefined) {
    const groups = [...new Set(crds.map(({ manifest }) => manifest.spec.group))].sort();
    throw new Error(
      `No CRD or group is called '${unknown}'. Give PLURAL.GROUP, or one of ${groups.join(', ')}.`,
    );
  }
  return crds.filter((crd) => names.length === 0 || names.some((name) => selects(name, crd)));
}

/** The file's text as it was written, even if Git or an editor has since given it CRLF or a byte order mark. */
function textOf(file: string): string | undefined {
  return existsSync(file) ? new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n') : undefined;
}

function assertCurrent(file: string, text: string): void {
  const current = textOf(file);
  if (current !== text)
    throw new Error(
      `${file} is ${current === undefined ? 'missing' : 'stale'}. Run this command without --check.`,
    );
}

function write(file: string, text: string): void {
  const current = textOf(file);
  // Writing the same text again would restart every watcher of the file.
  if (current === text) return;
  if (current?.trim() && !current.includes(HEADER))
    throw new Error(`${file} was not written by this command. Choose another --output, or remove it.`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
