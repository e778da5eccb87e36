import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { bundle } from '../../packages/examples/bundle.mjs';
import { temporaryFolder } from '../support/sidecar.ts';

// One other character, even in a regular expression, costs an idle controller about 2 MiB.
test("a controller's bundle is all ASCII", async () => {
  const entry = { controller: 'test/bench/contestants/belay.ts' };
  const { outputFiles } = await bundle(entry, 'unused', '.mjs', { write: false });
  expect(outputFiles[0].text.match(/[^\p{ASCII}].{0,40}/gu)).toBeNull();
});

/** Bundling would rename each of these: for its length, for a clash with Belay's, or because it refers to itself. */
const PROGRAM = `
  import * as belay from ${JSON.stringify(resolve('packages/runtime/src/model/errors.ts'))};
  import { Missing } from './missing.ts';
  import { Late } from './late.ts';
  class ApiError extends Error {}
  class QuotaExceeded<T extends object> extends Error {
    static none = new QuotaExceeded();
  }
  const refusal = new belay.ApiError('', { statusCode: 500, reason: '' });
  const errors = [new belay.TerminalError(), refusal, new ApiError(), QuotaExceeded.none, new Missing(), new Late()];
  console.log(errors.map((error) => error.constructor.name).join());`;

const BUILDS = {
  "the examples' bundles keep": (folder) =>
    bundle([join(folder, 'src/main.ts')], join(folder, 'dist'), '.mjs'),
  "a new project's bundle keeps": async (cwd) => {
    copyFileSync('packages/runtime/templates/common/build.mjs', join(cwd, 'build.mjs'));
    symlinkSync(resolve('packages/examples/node_modules'), join(cwd, 'node_modules'));
    await node(['build.mjs'], cwd);
  },
};

test.for(Object.keys(BUILDS))('%s the names of error classes, which logs show', async (name) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'src'));
  writeFileSync(join(folder, 'src/main.ts'), PROGRAM);
  writeFileSync(
    join(folder, 'src/missing.ts'),
    'const Base = Error; export const Missing = class extends Base {};',
  );
  writeFileSync(join(folder, 'src/late.ts'), 'export class Late<T = { a: 1 }> extends Error {}');
  await BUILDS[name](folder);
  expect(await node(['dist/main.mjs'], folder)).toBe(
    'TerminalError,ApiError,ApiError,QuotaExceeded,Missing,Late\n',
  );
});

async function node(args, cwd) {
  return (await promisify(execFile)(process.execPath, args, { cwd })).stdout;
}
