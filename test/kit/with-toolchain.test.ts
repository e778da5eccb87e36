import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';

// The script runs in an empty checkout, with installers that only note their calls. The real ones
// are exercised by whichever `npm test` first set up this checkout.
const INSTALLERS = {
  'bin/micromamba': `
    [ ! -e "$4" ] || exit 9
    mkdir -p "$4/bin"; echo conda >> calls; echo 'Solving…'; echo 'a warning' >&2
    trap 'exit 0' INT
    while [ -e slow ]; do sleep 0.05; done
    [ ! -e broken ] && cp npm "$4/bin/"`,
  npm: `for last; do :; done; echo "$last" >> calls
    mkdir -p "$3/node_modules/.bin"; cp pnpm "$3/node_modules/.bin/"`,
  pnpm: 'echo "pnpm $1" >> calls',
};
const EVERY_STEP = ['conda', 'conda', 'pnpm@1.2.3', 'pnpm install'];

let root;
const write = (name, text = '') => fs.writeFileSync(join(root, name), text, { mode: 0o700 });
const remove = (name) => fs.rmSync(join(root, name), { recursive: true });
const calls = () => fs.readFileSync(join(root, 'calls'), 'utf8').split('\n').slice(0, -1);
const processes = () => execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' });

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'kit checkout '));
  fs.cpSync(join(import.meta.dirname, '../../scripts'), join(root, 'scripts'), { recursive: true });
  fs.mkdirSync(join(root, 'bin'));
  for (const tool of ['sh', 'mkdir', 'cp', 'sleep', 'kubectl']) {
    const path = execFileSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' });
    fs.symlinkSync(path.trim(), join(root, 'bin', tool));
  }
  for (const [name, body] of Object.entries(INSTALLERS)) write(name, `#!/bin/sh\n${body}\n`);
  for (const name of ['calls', 'pnpm-lock.yaml', 'pnpm-workspace.yaml']) write(name);
  write('package.json', '{ "packageManager": "pnpm@1.2.3" }');
});
afterEach(() => remove('.'));

function start(script, env = {}, flags = []) {
  const args = [join(root, 'scripts/with-toolchain.mjs'), ...flags, 'sh', '-c', script];
  const options = { cwd: root, env: { PATH: join(root, 'bin'), HOME: root, ...env } };
  const child = spawn(process.execPath, args, options);
  const run = { child, stdout: '', stderr: '', code: once(child, 'close').then(([code]) => code) };
  child.stdout.on('data', (chunk) => (run.stdout += chunk));
  child.stderr.on('data', (chunk) => (run.stderr += chunk));
  return run;
}

test('each step runs once, and again only when its input changes', async () => {
  const first = start('echo out; exit 7');
  expect([await first.code, first.stdout]).toEqual([7, 'out\n']);
  await start(':').code;
  expect(calls()).toEqual(EVERY_STEP);
  write('pnpm-lock.yaml', 'changed');
  await start(':').code;
  expect(calls()).toEqual([...EVERY_STEP, 'pnpm install']);
});

test('--with installs another version once, and the command finds that first', async () => {
  await start(':').code;
  const bin = join(root, '.toolchain-support/kubernetes-server-1.29/bin');
  for (let i = 0; i < 2; i++) {
    const run = start('command -v npm; echo "$KUBEBUILDER_ASSETS"', {}, ['--with=kubernetes-server=1.29']);
    expect([await run.code, run.stdout]).toEqual([0, `${bin}/npm\n${bin}\n`]);
  }
  expect(await start(':', {}, ['--with=../elsewhere']).code).toBe(1);
  expect(calls()).toEqual([...EVERY_STEP, 'conda']);
});

test('Helm is added to a checkout without touching the programs that may be running', async () => {
  await start(':').code;
  remove('.toolchain-support/helm');
  write('.toolchain/bin/etcd');
  const run = start('echo "$PATH"');
  expect([await run.code, calls()]).toEqual([0, [...EVERY_STEP, 'conda']]);
  expect(run.stdout).toContain(join(root, '.toolchain-support/helm/bin'));
  expect(fs.existsSync(join(root, '.toolchain/bin/etcd'))).toBe(true);
});

test.each(['SIGINT', 'SIGKILL'])('a set-up cut short by %s is done again', async (signal) => {
  write('slow');
  const first = start('echo ran');
  await expect.poll(calls).toEqual(['conda']);
  first.child.kill(signal);
  expect(await first.code).not.toBe(0);
  await expect.poll(processes).not.toContain(root);
  remove('slow');
  expect(await start(':').code).toBe(0);
  expect([first.stdout, calls()]).toEqual(['', ['conda', ...EVERY_STEP]]);
});

test("a failed installer stops the run, and only then is the installer's output shown", async () => {
  write('broken');
  const run = start('echo ran');
  expect([await run.code, run.stdout, calls()]).toEqual([1, '', ['conda']]);
  expect(run.stderr).toContain('Solving…\na warning');
  remove('broken');
  const again = start(':');
  await again.code;
  expect(again.stderr).toMatch(/^(belay: Installing .* s\)\n){4}$/);
});

test('two runs at once install once', async () => {
  write('slow');
  const runs = [start(':'), start(':')];
  await expect.poll(() => runs[0].stderr + runs[1].stderr).toContain('Waiting for process');
  remove('slow');
  expect(await Promise.all(runs.map((run) => run.code))).toEqual([0, 0]);
  expect(calls()).toEqual(EVERY_STEP);
});

test('a signal reaches the command, and what it leaves running is ended', async () => {
  const stubborn = `sh -c 'trap "" TERM; echo ready; sleep 100; :' "$PWD" &`;
  const run = start(`trap 'exit 5' TERM; ${stubborn} wait`);
  await expect.poll(() => run.stdout).toBe('ready\n');
  run.child.kill('SIGTERM');
  await expect.poll(processes).not.toContain(root);
  expect(await run.code).toBe(5);
});

test("the user's cluster is out of the command's reach", async () => {
  fs.mkdirSync(join(root, '.kube'));
  write('.kube/config', 'apiVersion: v1\nkind: Config\ncurrent-context: production');
  const run = start('echo "[$KUBERNETES_SERVICE_HOST]"; kubectl config current-context', {
    KUBECONFIG: join(root, '.kube/config'),
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
  });
  await run.code;
  expect(run.stdout).toBe('[]\nbelay-scripts-use-no-cluster\n');
});

test('without conda it says what to install, and KUBEBUILDER_ASSETS will do', async () => {
  remove('bin/micromamba');
  const bare = start(':');
  expect(await bare.code).toBe(1);
  expect(bare.stderr).toMatch(/install micromamba.*KUBEBUILDER_ASSETS/s);

  const wrong = start(':', { KUBEBUILDER_ASSETS: root });
  expect(await wrong.code).toBe(1);
  expect(wrong.stderr).toContain('has no etcd');

  // With pnpm in place already, the npm beside this Node has nothing to fetch.
  const pnpm = '.toolchain-support/pnpm';
  fs.cpSync(join(root, 'pnpm'), join(root, pnpm, 'node_modules/.bin/pnpm'));
  write(`${pnpm}/.complete`, 'pnpm@1.2.3');
  for (const name of ['etcd', 'kube-apiserver']) write(name);
  expect(await start(':', { KUBEBUILDER_ASSETS: root }).code).toBe(0);
  expect(calls()).toEqual(['pnpm install']);
});
