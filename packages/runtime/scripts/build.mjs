// Compiles src/ into an empty dist/. It runs under whichever Node `npm pack` has, so it is written for Node 20.
import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

// tsc never removes the output of a source that has gone.
rmSync(inPackage('dist'), { recursive: true, force: true });
// Standard output belongs to `npm pack`, which prints the tarball's name there.
const { status } = spawnSync(process.execPath, [tsc, '-p', inPackage('tsconfig.build.json')], {
  stdio: ['ignore', 2, 2],
});
if (status !== 0) process.exit(1);
chmodSync(inPackage('dist/cli/main.js'), 0o755);
