import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** Debian packages, by a program that each provides. */
const INSTALLED = {
  buildah: 'buildah',
  runc: 'runc',
  catatonit: 'catatonit',
  ip: 'iproute2',
  openssl: 'openssl',
};
/** Installing these would start a service, so they are only unpacked, into the checkout. */
const UNPACKED = ['containerd', 'prometheus'];
const FROM_TOOLCHAIN = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubelet',
  'kubectl',
];

const unpacked = resolve('.toolchain-support/debian');
const APT = ['-qq', '-o', 'Acquire::Retries=5', '-o', 'DPkg::Lock::Timeout=120'];

/** Installs whatever is missing, and puts it on PATH. */
export function installPrograms() {
  process.env.PATH = [join(unpacked, 'usr/bin'), process.env.PATH, '/usr/sbin', '/sbin'].join(delimiter);
  const absent = FROM_TOOLCHAIN.find(isMissing);
  if (absent) throw new Error(`There is no ${absent}. Unset KUBEBUILDER_ASSETS to have it fetched.`);

  const toInstall = Object.entries(INSTALLED).flatMap(([program, name]) =>
    isMissing(program) ? [name] : [],
  );
  const toUnpack = existsSync(unpacked) ? [] : UNPACKED;
  const wanted = [...toInstall, ...toUnpack].join(', ');
  if (!wanted) return;
  if (isMissing('apt-get'))
    throw new Error(`This suite takes ${wanted} from Debian, and there is no apt-get.`);

  console.log(`Installing ${wanted}`);
  // A broken source of other packages fails this, and need not stop us.
  spawnSync('apt-get', [...APT, 'update'], { stdio: 'inherit' });
  if (toInstall.length > 0)
    run('apt-get', [...APT, 'install', '--yes', '--no-install-recommends', ...toInstall]);
  if (toUnpack.length > 0) unpack();
}

function unpack() {
  const partial = `${unpacked}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  run('apt-get', [...APT, '-o', 'APT::Sandbox::User=root', 'download', ...UNPACKED], partial);
  for (const file of readdirSync(partial)) {
    run('dpkg', ['--extract', file, '.'], partial);
    rmSync(join(partial, file));
  }
  renameSync(partial, unpacked);
}

function isMissing(program) {
  return !process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));
}

function run(command, args, cwd) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${stdout}${stderr}\`${command} ${args.join(' ')}\` failed.`);
}
