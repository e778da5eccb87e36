import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, prepareInstall } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import { auditPolicy } from './audit.ts';
import { Ledger } from './workload.ts';

/** A control plane with an audit log. */
export async function startArena() {
  const folder = mkdtempSync(join(tmpdir(), 'belay-soak-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  const auditLog = join(folder, 'audit.log');
  writeFileSync(join(folder, 'policy.json'), JSON.stringify(auditPolicy));
  const controlPlane = await startControlPlane({
    apiServerArgs: [
      `--audit-policy-file=${join(folder, 'policy.json')}`,
      `--audit-log-path=${auditLog}`,
      '--audit-log-mode=blocking',
      '--audit-log-maxsize=100000',
      // Everyone here is an administrator, and so exempt. It would only cost CPU.
      '--enable-priority-and-fairness=false',
    ],
  });
  using client = createClient({ kubeconfig: controlPlane.kubeconfig });
  await (await prepareInstall(client, [Ledger.crd])).apply();
  return { folder, auditLog, controlPlane, stop: () => controlPlane.stop().finally(remove) };
}
