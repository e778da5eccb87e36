import type { Logger } from 'pino';
import type { Manager } from './contract.ts';

/** How long the program's own clean-up may take once the manager has ended. */
const EXIT_GRACE_MS = 3000;
const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** The only code that touches signals or the exit code. */
export async function runAsProcess(manager: Manager, log: Logger): Promise<void> {
  let signalled = false;
  const onSignal = (signal: string) => {
    if (signalled) process.exit(1);
    signalled = true;
    log.info(`Stopping on ${signal}`);
    void manager.stop();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  // Why it failed is in `done`, and in the log.
  await manager.start().catch(() => {});
  const { reason } = await manager.done;
  for (const signal of SIGNALS) process.off(signal, onSignal);

  if (reason !== 'stopped') process.exitCode = 1;
  // A stuck handler or an open server must not keep alive a process that no longer does its job.
  if (signalled || reason !== 'stopped') setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}
