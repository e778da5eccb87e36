// The public API may grow, and may not lose anything that a user of a release can name.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../cli/support.ts';
import { RELEASES, ROOT } from './scenario.ts';

/** What a listing names from other packages. Those that are `unknown` here are not compared. */
const FOREIGN_TYPES = `
  import type * as k8s from '@kubernetes/client-node';
  import type { KubeConfig, V1CustomResourceDefinition, V1ObjectMeta, V1Pod, V1ServiceAccount } from '@kubernetes/client-node';
  import type { StandardJSONSchemaV1 } from ${JSON.stringify(join(ROOT, 'node_modules/@standard-schema/spec/dist/index.js'))};
  import type { Readable } from 'node:stream';
  import type { z } from 'zod';
  type Logger = unknown;
  type Registry = unknown;
  type Observable<T> = unknown;
  type TestProject = unknown;
  type IncomingHttpHeaders = unknown;
`;

describe.for(RELEASES)('release %s', (release) => {
  const folder = join(import.meta.dirname, release);
  const listing = readFileSync(join(folder, 'public-api.txt'), 'utf8');

  test('keeps every export, member, option and value, and its programs still compile', () => {
    const { path } = scratch({
      'package.json': '{ "type": "module" }',
      'old.ts': declarationsIn(listing),
      'lost.ts': readFileSync(join(import.meta.dirname, 'lost.ts'), 'utf8'),
      'check.ts': comparisonWith(listing),
      'tsconfig.json': JSON.stringify({
        extends: join(ROOT, 'tsconfig.json'),
        compilerOptions: { typeRoots: [join(ROOT, 'node_modules/@types')], noErrorTruncation: true },
        include: ['check.ts', join(folder, '*.ts')],
      }),
    });
    const tsc = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), { cwd: path, encoding: 'utf8' });
    expect({ errors: tsc.stdout, status: tsc.status }).toEqual({ errors: '', status: 0 });
  });

  test('keeps every command and flag, and requires no new one', () => {
    const before = commandLineIn(listing);
    // `npm run lint` keeps this file true to the program.
    const today = commandLineIn(readFileSync(join(ROOT, 'packages/runtime/public-api.txt'), 'utf8'));
    expect(before).toContain('belay manifests --only rbac');
    expect(before.filter((usage) => !today.includes(usage) && !usage.includes(' needs '))).toEqual([]);
    const needs = today.filter((usage) => before.includes(/(.*) needs /.exec(usage)?.[1]));
    expect(needs.filter((usage) => !before.includes(usage))).toEqual([]);
  });
});

/** The listing as a module. */
function declarationsIn(listing) {
  const types = listing.slice(0, listing.indexOf('\n$ ')).replace(/^module [^]*?^}/gm, '');
  return FOREIGN_TYPES + types.replace(/^(?=(class|function|const|interface|type) )/gm, 'export declare ');
}

/** A module with one line for each export, which fails to compile with the paths of what was lost. */
function comparisonWith(listing) {
  const lines = [
    "import type * as old from './old.ts';",
    "import type { Lost, NewlyRequired } from './lost.ts';",
    'declare function none<_ extends never>(): void;',
  ];
  const sections = listing.slice(0, listing.indexOf('// Not exported')).split(/^\/\/ (?=@belay)/m);
  for (const [index, section] of sections.slice(1).entries()) {
    lines.push(`import type * as entry${index} from '${section.split('\n', 1)[0]}';`);
    const declaration =
      /^(?:\/\/ Exported as (\w+):\n)?(class|function|const|interface|type) (\w+)(<.*?>(?= ))?/gm;
    for (const [, alias, keyword, name, parameters = ''] of section.matchAll(declaration)) {
      const isValue = keyword === 'function' || keyword === 'const';
      const required = isValue ? [] : parameters.split(',').filter((each) => each && !each.includes('='));
      const suffix = required.length > 0 ? `<${required.map(() => 'any').join()}>` : '';
      const pair = (prefix) =>
        `${prefix}old.${name}${suffix}, ${prefix}entry${index}.${alias ?? name}${suffix}`;
      if (isValue || keyword === 'class') lines.push(`none<Lost<${pair('typeof ')}, '${name}'>>();`);
      if (!isValue) lines.push(`none<Lost<${pair('')}, '${name}'>>();`);
      if (name.endsWith('Options')) lines.push(`none<NewlyRequired<${pair('')}>>();`);
    }
  }
  return lines.join('\n');
}

/** Such as "belay init", "belay init --sidecar", "belay manifests --only rbac" and "belay install needs --filename". */
function commandLineIn(listing) {
  return listing
    .matchAll(/^\$ (belay(?: \w+)*)(.*)((?:\n .*)*)/gm)
    .toArray()
    .flatMap(([, command, operands, options]) => {
      const usages = [...operands.matchAll(/</g)].map((_, position) => `needs operand ${position}`);
      for (const option of options.split('\n').slice(1)) {
        const flags = option.split(';')[0].match(/(?<= )-[\w-]+/g);
        const choices = /one of ([^;]*)/.exec(option)?.[1].split(', ') ?? [];
        usages.push(...flags, ...choices.map((choice) => `${flags.at(-1)} ${choice}`));
        if (option.includes('; required')) usages.push(`needs ${flags.at(-1)}`);
      }
      return [command, ...usages.map((usage) => `${command} ${usage}`)];
    });
}
