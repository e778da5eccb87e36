import { createManager, type ManagerOptions } from '@belay/runtime';
import { commonSettings } from '../settings.ts';
import { podRole } from './controller.ts';
import { electedRole } from './election.ts';

const setting = (name: string) => process.env[name]?.trim() || undefined;

const url = setting('ROLE_URL') ?? 'http://127.0.0.1:8080/role';
const { protocol = '', username, password } = URL.parse(url) ?? {};
if (!/^https?:$/.test(protocol) || username || password)
  throw new TypeError('ROLE_URL must be a URL such as http://127.0.0.1:8080/role, with no credentials.');
const intervalMs = Number(setting('POLL_SECONDS') ?? 2) * 1000;
if (!(intervalMs > 0 && intervalMs < Infinity))
  throw new TypeError(`POLL_SECONDS must be a number above 0, not '${setting('POLL_SECONDS')}'.`);

const lease = setting('ROLE_LEASE');
if (lease && setting('ROLE_URL'))
  throw new TypeError(
    'The role comes from ROLE_URL or from an election for ROLE_LEASE. Set only one of them.',
  );

const label = setting('ROLE_LABEL') ?? 'example.com/role';
const pod = {
  namespace: setting('POD_NAMESPACE'),
  name: setting('POD_NAME') ?? '',
  uid: setting('POD_UID') ?? '',
};
const options: ManagerOptions = {
  ...(lease
    ? electedRole({ pod, label, lease })
    : { name: 'pod-role', sidecar: true, controllers: [podRole({ pod, url, label, intervalMs })] }),
  port: commonSettings().manager.port,
};

export default options;
if (import.meta.main) {
  const manager = createManager(options);
  // Asking for the Pod without the downward API throws, and shows the YAML to add.
  if (!pod.namespace || !pod.name || !pod.uid) await manager.pod.get();
  await manager.run();
}
