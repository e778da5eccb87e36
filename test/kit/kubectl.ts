import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs kubectl with space-separated arguments. It caches nothing in the user's home. */
export async function kubectl(kubeconfig: string, args: string, input = ''): Promise<string> {
  const flags = [`--kubeconfig=${kubeconfig}`, '--cache-dir='];
  const run = promisify(execFile)('kubectl', [...flags, ...args.split(' ')]);
  run.child.stdin?.on('error', () => {}).end(input);
  return (await run).stdout.trim();
}
