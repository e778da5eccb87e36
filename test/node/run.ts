// `npm run test:node`: builds the image, starts a cluster with a real kubelet, and runs the tests in this folder.
// Arguments go to vitest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPrograms } from './programs.ts';

const LIMIT_MS = 15 * 60_000;
const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupted.abort());

let passed = 0;
let failed = 0;
try {
  if (process.platform !== 'linux' || process.getuid() !== 0)
    throw new Error('This suite runs a kubelet, so it needs root on Linux. `npm test` needs neither.');
  installPrograms();
  // Not /tmp, which is often too small for images.
  const folder = mkdtempSync('/var/tmp/belay-node-');
  try {
    await runSuite(folder);
  } finally {
    await removeCgroups(folder).finally(() =>
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
    );
  }
} catch (error) {
  console.error(error.message);
  failed ||= 1;
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;

async function runSuite(folder) {
  console.log('Building the image');
  if (!(await isolated(folder, [], 'images.sh'))) throw new Error('The image could not be built.');

  console.log('Starting the cluster');
  const report = join(folder, 'report.json');
  const vitest = ['vitest', 'run', '--config', 'test/node/vitest.config.ts', `--outputFile.json=${report}`];
  const ok = await isolated(
    folder,
    ['--net', '--uts', '--ipc'],
    'cluster.sh',
    ...vitest,
    ...process.argv.slice(2),
  );
  if (existsSync(report))
    ({ numPassedTests: passed, numFailedTests: failed } = JSON.parse(readFileSync(report)));
  if (!ok || passed === 0) throw new Error('The suite failed.');
}

/** Runs a script as PID 1 of new namespaces. When it ends, or is killed, the kernel ends all that it started. */
async function isolated(folder, namespaces, script, ...args) {
  const flags = ['--mount', '--pid', ...namespaces, '--fork', '--kill-child', '--mount-proc'];
  const child = spawn('unshare', [...flags, 'bash', join(import.meta.dirname, script), ...args], {
    env: { ...process.env, DIR: folder },
    stdio: ['ignore', 'inherit', 'inherit'],
    signal: interrupted.signal,
    timeout: LIMIT_MS,
    killSignal: 'SIGKILL',
  });
  const [code] = await once(child, 'exit');
  return code === 0;
}

/** Cgroups belong to no namespace. runc names each after its container, and containerd's log names those. */
async function removeCgroups(folder) {
  const log = join(folder, 'logs/containerd.log');
  const ids = new Set(existsSync(log) ? readFileSync(log, 'utf8').match(/\b[0-9a-f]{64}\b/g) : []);
  for (const cgroup of ids.size > 0 ? cgroupsNamed(ids, '/sys/fs/cgroup') : []) {
    for (let attempts = 1; existsSync(cgroup); attempts++) {
      try {
        rmdirSync(cgroup);
      } catch (error) {
        // It is busy until the kernel has finished with its processes.
        if (attempts === 100) throw error;
        await sleep(200);
      }
    }
  }
}

function cgroupsNamed(ids, parent) {
  try {
    return readdirSync(parent, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => (ids.has(name) ? [join(parent, name)] : cgroupsNamed(ids, join(parent, name))));
  } catch (error) {
    // Other programs' cgroups come and go.
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}
