// Usage: node scripts/with-toolchain.mjs [--with=PACKAGE=VERSION] COMMAND [ARGUMENTS…]
//
// Installs whatever is missing of Node 24, the Kubernetes binaries, Helm, pnpm and the dependencies,
// then runs the command with them on PATH. It runs before any of them exist, so it is plain
// JavaScript for Node 20 and imports no package.
//
// `--with=nodejs=22` or `--with=kubernetes-server=1.29` installs that from conda-forge into a folder
// of its own, and the command finds it in place of the usual version.
import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './lock.mjs';
import { exitCodeOf, run } from './run.mjs';

const CONDA_PACKAGES = ['nodejs=24', 'kubernetes-server=1.34', 'kubernetes-client=1.34', 'etcd'];
const HELM = 'kubernetes-helm=4';

const root = fileURLToPath(new URL('..', import.meta.url));
const toolchain = join(root, '.toolchain');
const support = join(root, '.toolchain-support');
const pnpmPrefix = join(support, 'pnpm');
const pnpmBin = join(pnpmPrefix, 'node_modules', '.bin');
// In a folder of its own, so that it can be added beside KUBEBUILDER_ASSETS, or while the other programs run.
const helmPrefix = join(support, 'helm');
const noCluster = join(support, 'kubeconfig');

const ownAssets = process.env.KUBEBUILDER_ASSETS && resolve(process.env.KUBEBUILDER_ASSETS);
const [major, minor] = process.versions.node.split('.').map(Number);
// The sources have `using`, and an `import.meta.main` that is right in TypeScript files only from 24.3.
const needsConda = !ownAssets || major < 24 || (major === 24 && minor < 3);
const env = environment();

const command = process.argv.slice(2);
const other = command[0]?.startsWith('--with') ? otherVersion(command.shift()) : undefined;

try {
  if (command.length === 0 || (other && !other.spec))
    throw new Error('Usage: node scripts/with-toolchain.mjs [--with=PACKAGE=VERSION] COMMAND…');
  await setUp();
  process.exitCode = (await run(command, { env: { ...env, ...other?.env }, stdio: 'inherit' })).exitCode;
} catch (error) {
  say(error.message);
  process.exitCode = error.exitCode ?? 1;
}

function environment() {
  const { KUBERNETES_SERVICE_HOST, KUBERNETES_SERVICE_PORT, KUBERNETES_MASTER, ...inherited } = process.env;
  const assets = ownAssets || join(toolchain, 'bin');
  const nodeBin = needsConda ? join(toolchain, 'bin') : dirname(process.execPath);
  const path = [
    pnpmBin,
    join(root, 'node_modules', '.bin'),
    nodeBin,
    assets,
    join(helmPrefix, 'bin'),
    inherited.PATH,
  ];
  return {
    ...inherited,
    PATH: path.filter(Boolean).join(delimiter),
    KUBEBUILDER_ASSETS: assets,
    KUBECONFIG: noCluster,
  };
}

function otherVersion(flag) {
  const [, name, version] = /^--with=(\w[\w-]*)=(\d[\d.]*)$/.exec(flag) ?? [];
  const prefix = join(support, `${name}-${version}`);
  const bin = join(prefix, 'bin');
  // What the folder lacks, such as etcd, is found further along PATH.
  const assets = name === 'kubernetes-server' ? bin : env.KUBEBUILDER_ASSETS;
  const PATH = bin + delimiter + env.PATH;
  return { spec: name && `${name}=${version}`, prefix, env: { PATH, KUBEBUILDER_ASSETS: assets } };
}

async function setUp() {
  if (process.platform === 'win32') throw new Error('The toolchain needs Linux, macOS or WSL.');
  const absent = ['etcd', 'kube-apiserver'].find((name) => ownAssets && !existsSync(join(ownAssets, name)));
  if (absent) {
    throw new Error(`KUBEBUILDER_ASSETS (${ownAssets}) has no ${absent}. Correct it or unset it.`);
  }

  // A step's marker is written last and names what was installed, so a step that was interrupted,
  // or whose input has changed, is simply done again.
  const isDue = ({ marker, version }) => !existsSync(marker) || readFileSync(marker, 'utf8') !== version;
  const all = steps();
  if (!all.some(isDue)) return;
  const onWait = (pid) => say(`Waiting for process ${pid}, which is setting up this checkout.`);
  await withLock(join(support, 'lock'), onWait, async () => {
    for (const step of all.filter(isDue)) {
      await rm(step.marker, { force: true });
      await step.install();
      mkdirSync(dirname(step.marker), { recursive: true });
      writeFileSync(step.marker, step.version);
    }
  });
}

function steps() {
  const read = (name) => readFileSync(join(root, name), 'utf8');
  const [pnpm] = JSON.parse(read('package.json').trim()).packageManager.split('+');
  const inputs = [pnpm, read('pnpm-lock.yaml'), read('pnpm-workspace.yaml')].join('\0');
  const usual = 'Node 24, etcd and Kubernetes from conda-forge into .toolchain (200 MB, once)';
  return [
    ...(needsConda ? [condaStep(toolchain, CONDA_PACKAGES, usual)] : []),
    // Only the chart's tests use Helm. Without conda, they look for it on PATH.
    ...(findConda() ? [condaStep(helmPrefix, [HELM], 'Helm from conda-forge (15 MB, once)')] : []),
    ...(other ? [condaStep(other.prefix, [other.spec], `${other.spec} from conda-forge (once)`)] : []),
    {
      // Any other pnpm would try to replace itself with this one, which not every registry allows.
      marker: join(pnpmPrefix, '.complete'),
      version: pnpm,
      async install() {
        await rm(pnpmPrefix, { recursive: true, force: true });
        const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
        await install(pnpm, ['npm', 'install', '--prefix', pnpmPrefix, ...flags, pnpm]);
      },
    },
    {
      marker: join(root, 'node_modules', '.complete'),
      version: createHash('sha256').update(inputs).digest('hex'),
      install() {
        const flags = ['--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false'];
        return install('dependencies', [join(pnpmBin, 'pnpm'), 'install', ...flags]);
      },
    },
    {
      // Clients fall back to ~/.kube/config if KUBECONFIG is unset, and to localhost:8080 if it is
      // empty. A context that does not exist makes them stop instead.
      marker: noCluster,
      version: 'apiVersion: v1\nkind: Config\ncurrent-context: belay-scripts-use-no-cluster\n',
      install() {},
    },
  ];
}

function condaStep(prefix, packages, what) {
  return {
    marker: join(prefix, '.complete'),
    version: packages.join(' '),
    async install() {
      const create = [findConda() ?? refuseWithoutConda(), 'create', '--yes', '--prefix', prefix];
      const channel = ['--override-channels', '--channel', 'conda-forge'];
      await rm(prefix, { recursive: true, force: true });
      await install(what, [...create, ...channel, '--quiet', ...packages]);
    },
  };
}

function findConda() {
  const { PATH = '', MAMBA_EXE, CONDA_EXE } = process.env;
  const onPath = ['micromamba', 'mamba', 'conda'].flatMap((name) =>
    PATH.split(delimiter).map((folder) => resolve(folder, name)),
  );
  // These tools are often shell functions, which leave only a variable for us to find.
  return [...onPath, MAMBA_EXE, CONDA_EXE].find((file) => file && existsSync(file));
}

function refuseWithoutConda() {
  if (other) throw new Error(`${other.spec} comes from conda-forge. Install micromamba, mamba or conda.`);
  throw new Error(
    [
      `These scripts need Node 24.3 or later (this is ${process.versions.node}), etcd and kube-apiserver. Either:`,
      '  - install micromamba, mamba or conda, and run this again to have them fetched:',
      '    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
      '  - or use such a Node, and set KUBEBUILDER_ASSETS to a folder that holds etcd,',
      '    kube-apiserver, kube-controller-manager and kubectl. The tests also need helm.',
    ].join('\n'),
  );
}

/** Shows one line of progress. What the installer itself prints is shown only if it fails. */
async function install(what, command) {
  const startedAt = Date.now();
  const log = join(support, 'install.log');
  const output = openSync(log, 'w');
  process.stderr.write(`belay: Installing ${what} `);
  const ticker = setInterval(() => process.stderr.write('.'), 2_000).unref();
  const options = { cwd: root, env, stdio: ['ignore', output, output] };
  const { exitCode, interruptedBy } = await run(command, options).finally(() => {
    clearInterval(ticker);
    closeSync(output);
  });
  console.error(exitCode === 0 ? `(${Math.round((Date.now() - startedAt) / 1000)} s)` : '');
  if (interruptedBy) {
    const error = new Error('Interrupted. Run the same command again to finish the set-up.');
    throw Object.assign(error, { exitCode: exitCodeOf(interruptedBy) });
  }
  if (exitCode !== 0) {
    process.stderr.write(readFileSync(log));
    throw new Error(`\`${command.join(' ')}\` failed. Fix what it reports above, and run again.`);
  }
}

function say(message) {
  console.error(`belay: ${message}`);
}
