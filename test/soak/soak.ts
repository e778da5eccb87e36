import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, prepareInstall } from '@belay/runtime';
import { startControlPlane, startFaultProxy } from '@belay/runtime/testing';
import { auditPolicy, judge, readAudit, unfinished } from './judge.ts';
import { Replica } from './replica.ts';
import { Ledger, Users } from './workload.ts';

/** Each of these ends the leader's process, and with it the record of its heap. So they come first. */
export const processFaults = ['kill', 'restart', 'pause'];
export const connectionFaults = ['reset', 'silence', 'expire', 'blackHole'];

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
    ],
  });
  using client = createClient({ kubeconfig: controlPlane.kubeconfig });
  await (await prepareInstall(client, [Ledger.crd])).apply();
  return { folder, auditLog, controlPlane, stop: () => controlPlane.stop().finally(remove) };
}

/**
 * One round for each of `plan.faults`: churn, the fault, more churn, and then a wait for convergence, so that a later
 * change cannot make up for an event that was missed.
 */
export async function soak({ folder, auditLog, controlPlane }, plan, onRound = () => {}) {
  const { namespace, faults, lease, watchTimeoutMs, planted, settleMs } = plan;
  const users = new Users(controlPlane.kubeconfig, plan);
  const replicas = [];
  const samples = [];
  const paused = [];

  async function leader() {
    const find = () => replicas.find(({ leading }) => leading);
    if (!(await until(find, 120_000)))
      throw new Error(`No leader. ${replicas.flatMap(({ crashes }) => crashes).join('\n')}`);
    return find();
  }
  async function settle() {
    const settled = await until(async () => !(await users.list()).some(unfinished), settleMs);
    for (const { proxy } of replicas) proxy.requests.length = 0;
    return settled || planted;
  }
  async function inject(fault, { child, user }, churn) {
    if (fault === 'kill') child.kill('SIGKILL');
    else if (fault === 'restart') await controlPlane.restartApiServer();
    else if (fault === 'pause') {
      child.kill('SIGSTOP');
      paused.push(user);
      await churn();
      await until(() => replicas.some((other) => other.child !== child && other.leading), 120_000);
      child.kill('SIGCONT');
      await child.closed;
    } else if (fault === 'blackHole') for (const { proxy } of replicas) proxy.blackHole();
    else for (const { proxy } of replicas) proxy.watches()[fault]();
    await churn();
  }

  try {
    await users.populate();
    for (const name of ['a', 'b']) {
      const proxy = await startFaultProxy({ kubeconfig: controlPlane.kubeconfig });
      replicas.push(
        new Replica(`${namespace}-${name}`, proxy, { folder, namespace, lease, watchTimeoutMs, planted }),
      );
    }
    await leader();
    let settled = await settle();
    for (let round = 0; settled && round < faults.length; round++) {
      const churnTo = (part) => users.churn((plan.replacements * (round + part)) / faults.length);
      await churnTo(0.5);
      await inject(faults[round], await leader(), () => churnTo(1));
      settled = await settle();
      const { replacements } = users;
      for (const replica of replicas)
        samples.push(...(await replica.sample()).map((sample) => ({ ...sample, replacements })));
      onRound({ round: round + 1, fault: faults[round], replacements, samples: samples.slice(-2) });
    }

    const survivors = await users.list();
    const endedAt = Date.now();
    const writes = await readAudit(auditLog, namespace);
    const { findings, figures } = judge({
      writes,
      survivors,
      samples,
      paused,
      endedAt,
      maxLatenessMs: settleMs,
    });
    for (const message of replicas.flatMap(({ crashes }) => crashes))
      findings.push({ rule: 'crash', message });
    return { findings, figures: { replacements: users.replacements, edits: users.edits, ...figures } };
  } finally {
    users.close();
    await Promise.all(replicas.map((replica) => replica.stop()));
  }
}

async function until(condition, timeoutMs) {
  for (const deadline = performance.now() + timeoutMs; performance.now() < deadline;) {
    const began = performance.now();
    if (await condition()) return true;
    // Listing thousands of objects must leave the controllers some of the machine.
    await sleep(50 + 2 * (performance.now() - began));
  }
  return false;
}
