import { createManager, type Manager, type ManagerOptions } from '@belay/runtime';
import { createLogger } from './log.ts';
import { forwardIfFree } from './port.ts';
import { readSettings } from './settings.ts';
import { configSync } from './sync.ts';

const { settings, logger, sync } = prepare();
const options: ManagerOptions = sync.options;

export default options;
if (import.meta.main) await main().catch(fail);

function prepare() {
  try {
    const read = readSettings(process.env, import.meta.main ? process.argv.slice(2) : []);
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
  const manager = await managerOnSomePort();
  await Promise.all([sync.attend(manager), manager.run()]);
}

/** Charts put several of these in one Pod and give none a port. Only a port that was asked for must be had. */
async function managerOnSomePort(): Promise<Manager> {
  const { health } = settings;
  if (settings.once || !health.portIsDefault) return createManager(options);
  const isOurs = await forwardIfFree(health, () => manager.port);
  const manager: Manager = createManager({ ...options, port: 0, host: isOurs ? '127.0.0.1' : health.host });
  if (isOurs) logger.info(`Probes and metrics are on port ${health.port}`);
  else
    logger.warn(
      `Port ${health.port} is taken, so probes and metrics are on a free one. Set HEALTH_PORT to choose it.`,
    );
  return manager;
}

function fail({ message }: Error): never {
  console.error(`config-sync: ${message}`);
  process.exit(1);
}
