import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';

/** Looks in KUBEBUILDER_ASSETS, then on PATH, then in the nearest `.toolchain/bin`. */
export function findBinary(name: string): string {
  const { KUBEBUILDER_ASSETS: assets, PATH: path = '' } = process.env;
  const folders = [assets ?? '', ...path.split(delimiter), ...toolchains(process.cwd())];
  const found = folders
    .filter((folder) => folder !== '')
    .map((folder) => resolve(folder, name))
    .find(isExecutable);
  if (found) return found;
  throw new Error(
    `Cannot find ${name} in KUBEBUILDER_ASSETS (${assets || 'not set'}), on PATH, or in a ` +
      `.toolchain/bin in or above ${process.cwd()}. Set KUBEBUILDER_ASSETS to a folder that ` +
      'holds it, or install it with:\n' +
      '  micromamba create -y -p ./.toolchain --override-channels -c conda-forge kubernetes-server=1.34 etcd',
  );
}

function toolchains(folder: string): string[] {
  const parent = dirname(folder);
  return [join(folder, '.toolchain', 'bin'), ...(parent === folder ? [] : toolchains(parent))];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
