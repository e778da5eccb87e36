import type { Command } from 'commander';
import { compareCrds } from '../../crd/change/compare.ts';
import { describeChange, type Change, type CrdSpec } from '../../crd/change/contract.ts';
import { readCrds } from '../../install/files/crd-files.ts';
import { repeated } from '../flags.ts';
import { printable } from '../terminal.ts';

interface Flags {
  readonly from: string[];
  readonly to: string[];
  readonly recursive?: boolean;
  readonly allow?: string[];
}

const PATH = 'a YAML or JSON file, a directory of them, or - for standard input; may be repeated';

export function define(command: Command): void {
  command
    .description(
      'Compares the CustomResourceDefinitions of two releases, without a cluster. It prints each change, and fails if ' +
        'one narrows the API: if it could lose data, change how an object reads, make one invalid, or break a client.',
    )
    .requiredOption('--from <path>', `the earlier release's CRDs: ${PATH}`, repeated())
    .requiredOption('--to <path>', "the later release's CRDs, in the same way", repeated())
    .option('-R, --recursive', 'read subdirectories too')
    .option(
      '--allow <crd[:path]>',
      'do not fail on the narrowings of this CRD, or on those at one path in it; may be repeated',
      repeated(),
    )
    .addHelpText(
      'after',
      `
Examples:
  belay compare-crds --from released/crds.yaml --to deploy/crds.yaml
  git show v1.4.0:deploy/crds.yaml | belay compare-crds --from - --to deploy/crds.yaml
  belay compare-crds --from old/ --to new/ --allow webapps.example.com:.spec.legacy`,
    )
    .action((flags: Flags) => compare(flags, command));
}

async function compare({ from, to, recursive, allow = [] }: Flags, command: Command): Promise<void> {
  if (from.includes('-') && to.includes('-'))
    command.error('error: Only one of --from and --to can be standard input. Save the other to a file.');
  const [before, after] = [await specsIn(from, recursive), await specsIn(to, recursive)];

  const counts = { narrowing: 0, allowed: 0, safe: 0 };
  const unused = new Set(allow);
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const changes = changesOf(before.get(name), after.get(name));
    console.log(printable(changes.length > 0 ? name : `${name} is unchanged`));
    for (const change of changes.toSorted((a, b) => Number(!a.effect) - Number(!b.effect))) {
      const allowing = allow.filter((each) => each === name || each === `${name}:${change.path}`);
      const verdict = !change.effect ? 'safe' : allowing.length > 0 ? 'allowed' : 'narrowing';
      if (change.effect) for (const each of allowing) unused.delete(each);
      counts[verdict]++;
      console.log(printable(`  ${verdict.padEnd(9)}  ${describeChange(change)}`));
    }
  }

  // An allowance that outlives its change would let the next one at that path through unseen.
  for (const each of unused) console.error(printable(`warning: --allow ${each} matches no narrowing.`));
  console.log(`Changes: ${counts.narrowing} narrowing, ${counts.allowed} allowed, ${counts.safe} safe.`);
  if (counts.narrowing > 0) {
    throw new Error(
      'The later release narrows its API. Undo each narrowing, or accept it with --allow CRD:PATH. ' +
        '`belay install --dry-run` names the objects in a cluster that it would affect.',
    );
  }
}

async function specsIn(paths: string[], recursive: boolean | undefined): Promise<Map<string, CrdSpec>> {
  const found = await readCrds(paths, recursive);
  return new Map(found.map(({ manifest }) => [manifest.metadata.name, manifest.spec as CrdSpec]));
}

function changesOf(before: CrdSpec | undefined, after: CrdSpec | undefined): Change[] {
  if (before && after) return compareCrds(before, after).filter(({ isDetail }) => !isDetail);
  const whole = { version: undefined, path: 'CRD' };
  if (after) return [{ ...whole, description: 'is added', effect: undefined }];
  return [
    { ...whole, description: 'is removed, and deleting it deletes all its objects', effect: 'data-lost' },
  ];
}
