import { once } from 'node:events';
import { createServer } from 'node:net';
import { createManager, type ManagerOptions } from '@belay/runtime';
import { createLogger } from './log.ts';
import { readSettings } from './settings.ts';
import { configSync } from './sync.ts';

const { settings, logger, sync } = prepare();
const options: ManagerOptions = sync.options;

export default options;
if (import.meta.main) await main().catch(fail);

function prepare() {
  try {
    const read = readSettings(process.env);
    const log = createLogger(read.log);
    return { settings: read, logger: log, sync: configSync(read, log) };
  } catch (error) {
    if (import.meta.main) fail(error as Error);
    throw error;
  }
}

async function main(): Promise<void> {
  // A setting that has no effect is named whatever LOG_LEVEL says.
  for (const note of settings.notes) logger.child({}, { level: 'warn' }).warn(note);
  await sync.open();
  const manager = createManager({ ...options, port: await healthPort() });
  await Promise.all([sync.attend(manager), manager.run()]);
}

/** Charts put several of these in one Pod and give none a port. Only a port that was asked for must be had. */
async function healthPort(): Promise<number | undefined> {
  if (settings.once || !settings.health.portIsDefault) return options.port;
  const probe = createServer();
  try {
    await once(probe.listen(options.port, options.host), 'listening');
    await once(probe.close(), 'close');
    return options.port;
  } catch {
    logger.warn(
      `Port ${options.port} is taken, so probes and metrics are on a free one. Set HEALTH_PORT to choose it.`,
    );
    return 0;
  }
}

function fail({ message }: Error): never {
  console.error(`config-sync: ${message}`);
  process.exit(1);
}
