import { once } from 'node:events';
import { createClient, createManager, type ManagerOptions } from '@belay/runtime';
import { pino } from 'pino';
import { commonSettings, portSetting } from '../settings.ts';
import { sandboxControllers } from './controllers.ts';
import { pause, remove, resume, snapshot } from './operations.ts';
import { Sandbox, Snapshot, TrafficPolicy } from './resources.ts';
import { sandboxServer, serverPermissions } from './server.ts';

const settings = commonSettings();
const apiPort = portSetting('API_PORT');
const options: ManagerOptions = {
  name: 'sandbox',
  controllers: sandboxControllers(settings.namespace, apiPort === undefined ? [] : serverPermissions),
  crds: [Sandbox, Snapshot, TrafficPolicy],
  ...settings.manager,
};

export default options;
if (import.meta.main) await (process.argv.length > 2 ? operate(process.argv.slice(2)) : run());

async function run(): Promise<void> {
  const manager = createManager(options);
  if (apiPort === undefined) return manager.run();
  // A client of its own works on every replica, leader or not. Sharing the registry puts its metrics on /metrics.
  using client = createClient({ fieldManager: 'sandbox-api', registry: manager.registry });
  // Callers send tokens, and this is plain HTTP. Reach it by port-forward, or through a sidecar that does TLS.
  const server = sandboxServer(client, pino({ name: 'sandbox-api' })).listen(apiPort, '127.0.0.1');
  await once(server, 'listening');
  await manager.run();
  server.close().closeAllConnections();
}

async function operate([verb = '', namespace, name, uid]: string[]): Promise<void> {
  const operation = new Map(Object.entries({ pause, resume, delete: remove, snapshot })).get(verb);
  if (!operation || !namespace || !name || !uid) {
    console.error(
      'Usage: sandbox [pause|resume|delete|snapshot NAMESPACE NAME UID]. With no arguments it runs the controllers.',
    );
    process.exitCode = 2;
    return;
  }
  using client = createClient({ fieldManager: 'sandbox-api' });
  try {
    const made = await operation(client, { namespace, name, uid });
    console.log(made ? `Created the Snapshot ${made.name}.` : 'Done.');
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
