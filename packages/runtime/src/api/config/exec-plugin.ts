import type { Socket } from 'node:net';
import { isatty } from 'node:tty';
import { BelayError } from '../../model/errors.ts';
import { stringify } from '../../util/exact-json.ts';
import { isRecord } from '../../util/options.ts';
import { decodeText } from '../../util/text.ts';
import { readYaml } from '../../util/yaml/read.ts';
import type { ClusterEntry, ExecEntry } from './entries.ts';

/** Long enough for a person to log in through a browser. */
const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 2 ** 20;

interface ExecStatus {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

/**
 * Runs a credential plugin, without a shell. Its standard output is a secret, so no error repeats any of it.
 * Its standard error is for people, with login prompts and advice, and goes to ours as it does under kubectl.
 */
export async function runExecPlugin(
  exec: ExecEntry,
  cluster: ClusterEntry,
  ca: string | undefined,
  signal: AbortSignal,
): Promise<ExecStatus> {
  const interactive = exec.interactiveMode !== 'Never' && isatty(0);
  const { extensions, 'certificate-authority': _path, ...shared } = cluster;
  const clusterInfo = {
    ...shared,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    config: extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
  const env = {
    ...process.env,
    ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value ?? ''])),
    KUBERNETES_EXEC_INFO: stringify({
      apiVersion: exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive, cluster: exec.provideClusterInfo ? clusterInfo : undefined },
    }),
  };

  const status = statusIn(await run(exec, env, interactive, signal));
  if (!status) throw failure(exec, 'did not print JSON. It must print an ExecCredential.');
  if (!status.token && !status.clientCertificateData)
    throw failure(exec, 'gave neither a token nor a certificate.');
  if (!status.token && !status.clientKeyData) throw failure(exec, 'gave a certificate without its key.');
  return status;
}

async function run(
  exec: ExecEntry,
  env: NodeJS.ProcessEnv,
  interactive: boolean,
  signal: AbortSignal,
): Promise<Buffer> {
  const { spawn } = await import('node:child_process');
  const notStarted = ({ code }: NodeJS.ErrnoException) =>
    // Only the code is kept, because Node's error holds the arguments, which may be secrets.
    failure(
      exec,
      code === 'ENOENT'
        ? `was not found. ${exec.installHint ?? 'Put it on PATH.'}`
        : `could not run (${code}).`,
    );
  let child;
  try {
    const args = (exec.args ?? []).map((arg) => arg ?? '');
    child = spawn(exec.command, args, {
      env,
      signal,
      killSignal: 'SIGKILL',
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', isatty(2) ? 'inherit' : 'pipe'],
    });
  } catch (error) {
    throw notStarted(error as Error);
  }

  const stdout = child.stdout!;
  // A helper that the plugin leaves running keeps this pipe open, which must not keep our process alive.
  (child.stderr as Socket | null)?.unref().on('data', (chunk: Buffer) => process.stderr.write(chunk));

  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  const timer = setTimeout(
    () => reject(failure(exec, `did not finish within ${TIMEOUT_MS / 1000} s.`)),
    TIMEOUT_MS,
  );
  let output = Buffer.alloc(0);
  // Such a helper, a browser or an agent, may keep the output open too. So once the plugin has exited, a whole
  // credential is enough, and we wait for the end of the output only if there is none yet.
  const resolveIfComplete = () => {
    if (child.exitCode === 0 && (stdout.readableEnded || statusIn(output))) resolve(output);
  };
  stdout.on('data', (chunk: Buffer) => {
    output = Buffer.concat([output, chunk]);
    if (output.length > MAX_OUTPUT_BYTES)
      reject(failure(exec, 'printed over 1 MiB. It must print an ExecCredential.'));
    else resolveIfComplete();
  });
  child.on('error', (error) => reject(notStarted(error)));
  stdout.on('end', resolveIfComplete);
  child.on('exit', (code, killedBy) => {
    // The delay lets what is already in the pipes arrive first.
    setImmediate(() => {
      if (code === 0) resolveIfComplete();
      else
        reject(
          failure(exec, `failed (${code ?? killedBy}). Its own message, if any, went to standard error.`),
        );
    });
  });
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    stdout.destroy();
    child.kill('SIGKILL');
  }
}

/** Plugins print JSON, but kubectl takes YAML too. */
function statusIn(output: Buffer): ExecStatus | undefined {
  try {
    const [document] = readYaml(decodeText(output), 'output', { lenient: true });
    if (!isRecord(document?.value)) return undefined;
    const { status } = document.value;
    return Object.fromEntries(Object.entries(status ?? {}).filter(([, value]) => typeof value === 'string'));
  } catch {
    return undefined;
  }
}

/** Someone may have put a whole command line in `command`, secrets included, so only its first word is shown. */
function failure({ command }: ExecEntry, what: string): BelayError {
  return new BelayError('BELAY_CONFIG', `The credential plugin '${command.replace(/\s.*/s, ' …')}' ${what}`);
}
