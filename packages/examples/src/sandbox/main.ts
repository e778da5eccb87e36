import { createClient, createManager, type ManagerOptions } from '@belay/runtime';
import { commonSettings } from '../settings.ts';
import { sandboxControllers } from './controllers.ts';
import { pause, remove, resume, snapshot } from './operations.ts';
import { Sandbox, Snapshot, TrafficPolicy } from './resources.ts';

const settings = commonSettings();
const options: ManagerOptions = {
  name: 'sandbox',
  controllers: sandboxControllers(settings.namespace),
  crds: [Sandbox, Snapshot, TrafficPolicy],
  ...settings.manager,
};

export default options;
if (import.meta.main)
  await (process.argv.length > 2 ? operate(process.argv.slice(2)) : createManager(options).run());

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
