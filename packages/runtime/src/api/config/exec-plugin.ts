import { BelayError } from '../../model/errors.ts';
import type { ClusterEntry, ExecEntry } from './kubeconfig.ts';

/** Long enough for a person to log in through a browser. */
const TIMEOUT_MS = 120_000;

interface ExecStatus {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

/** Runs a credential plugin, without a shell. Its output is a secret, so no error repeats any of it. */
export async function runExecPlugin(
  exec: ExecEntry,
  cluster: ClusterEntry,
  ca: string | undefined,
  signal: AbortSignal,
): Promise<ExecStatus> {
  const { execFile } = await import('node:child_process');
  const { extensions, 'certificate-authority': _path, ...shared } = cluster;
  const clusterInfo = {
    ...shared,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    config: extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
  const env = {
    ...process.env,
    ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({
      apiVersion: exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, cluster: exec.provideClusterInfo ? clusterInfo : undefined },
    }),
  };
  const failure = (what: string) =>
    new BelayError('BELAY_CONFIG', `The credential plugin '${exec.command}' ${what}`);

  const output = await new Promise<string>((resolve, reject) => {
    const options = { env, signal, timeout: TIMEOUT_MS, killSignal: 'SIGKILL' as const };
    const child = execFile(exec.command, (exec.args ?? []).map(String), options, (error, stdout) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT')
        reject(failure(`was not found. ${exec.installHint ?? 'Put it on PATH.'}`));
      else if (error.killed) reject(failure(`did not finish within ${TIMEOUT_MS / 1000} s.`));
      else reject(failure(`failed (${error.code ?? error.signal}). Run it by hand to see why.`));
    });
    child.stdin?.end();
    // Login prompts are for a person at a terminal, not for a log.
    if (process.stderr.isTTY) child.stderr?.pipe(process.stderr);
  });

  let status;
  try {
    ({ status } = JSON.parse(output) as { status?: ExecStatus });
  } catch {
    throw failure('did not print JSON. It must print an ExecCredential.');
  }
  if (!status?.token && !status?.clientCertificateData)
    throw failure('gave neither a token nor a certificate.');
  return status;
}
