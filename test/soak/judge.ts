// The judge reads the API server's audit log, its lists, and the runtime's heap. It asks Belay nothing.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { FINALIZER, missingReceipts } from './workload.ts';

const MAX_HEAP_GROWTH_BYTES = 2 * 2 ** 20;
/** The pool swings between none and two connections for each of the 16 handlers that can run at once. */
const MAX_SOCKET_GROWTH = 32;
const MIN_SAMPLES = 4;

export const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitManagedFields: true,
  rules: [
    {
      level: 'RequestResponse',
      verbs: ['create', 'update', 'patch', 'delete'],
      resources: [{ group: 'soak.example.com' }, { group: 'coordination.k8s.io' }],
    },
  ],
};

/** The writes in a namespace. One that was in progress when the server was killed has no `code`. */
export async function readAudit(path, namespace) {
  const writes = new Map();
  for await (const line of createInterface({ input: createReadStream(path) })) {
    // A killed server can leave half a line, and the next one goes on from there.
    const event = JSON.parse(line.slice(line.lastIndexOf('{"kind":"Event"')));
    if (event.objectRef?.namespace !== namespace) continue;
    const reply = event.responseObject;
    writes.set(event.auditID, {
      replica: event.impersonatedUser?.username,
      verb: event.verb,
      resource: event.objectRef.resource,
      name: event.objectRef.name,
      receivedAt: Date.parse(event.requestReceivedTimestamp),
      answeredAt: Date.parse(event.stageTimestamp),
      code: event.responseStatus?.code,
      uid: reply?.metadata?.uid ?? reply?.details?.uid,
      object: reply?.kind === 'Status' ? undefined : reply,
    });
  }
  return [...writes.values()];
}

/** Says what the controllers have yet to do to this object, if anything. */
export function unfinished({ metadata, spec, status }) {
  if (metadata.deletionTimestamp) return 'is still terminating';
  if (spec.expiresAt) return 'has yet to expire';
  if (status?.token !== spec.token) return 'does not have its status';
  if (missingReceipts(spec.entries).length > 0) return 'lacks receipts';
  if (metadata.labels?.guarded && !metadata.finalizers?.includes(FINALIZER)) return 'lacks its finalizer';
  return undefined;
}

/** `survivors` is the last list; `samples` were taken at rest, in order. */
export function judge({ writes, survivors, samples, paused, endedAt, maxLatenessMs }) {
  const findings = [];
  const find = (rule, message) => findings.push({ rule, message });
  const ledgers = writes.filter(({ resource }) => resource === 'ledgers');
  const ours = ledgers.filter(({ replica }) => replica);
  const lives = Map.groupBy(ledgers.filter(succeeded), ({ uid }) => uid);
  const alive = new Map(survivors.map((object) => [object.metadata.uid, object]));
  const unanswered = ours.filter(({ verb, code }) => verb === 'delete' && !code);

  const latenesses = [];
  for (const [uid, life] of lives) {
    const versions = [...life.map(({ object }) => object), alive.get(uid)]
      .filter(Boolean)
      .sort((a, b) => a.metadata.resourceVersion - b.metadata.resourceVersion);
    const { metadata, spec } = versions[0];
    const which = `${metadata.name} (${uid})`;

    if (versions.some(({ status }) => status && status.token !== spec.token))
      find('wrong incarnation', `${which} got the status of another`);
    const deletions = life.filter(({ verb }) => verb === 'delete');
    if (deletions.some(({ replica, receivedAt }) => replica && !(receivedAt >= spec.expiresAt)))
      find('wrong incarnation', `${which} was deleted before any deadline of its own`);
    const keepsAll = (version, i) =>
      i === 0 || versions[i - 1].spec.entries.every((entry) => version.spec.entries.includes(entry));
    if (!versions.every(keepsAll)) find('lost update', `${which} lost an entry`);

    const end =
      deletions[0] ??
      (alive.has(uid)
        ? { receivedAt: endedAt }
        : unanswered.find(({ name, receivedAt }) => name === metadata.name && receivedAt >= spec.expiresAt));
    if (!end) find('wrong incarnation', `${which} vanished, though nobody deleted it`);
    const lateMs = end?.receivedAt - spec.expiresAt;
    if (lateMs > maxLatenessMs) find('missed deadline', `${which} outlived its deadline by ${lateMs} ms`);
    if (end?.replica) latenesses.push(lateMs);
  }
  for (const object of survivors)
    if (unfinished(object)) find('not converged', `${object.metadata.name} ${unfinished(object)}`);

  const terms = termsOf(writes);
  // A Lease does not fence. SIGSTOP can fall between a write's check and its system call, but for one write only.
  const excuses = new Set(paused);
  for (const { replica, receivedAt, verb, name } of ours) {
    const leader = terms.findLast(({ from }) => from <= receivedAt)?.replica;
    if (leader !== replica && !excuses.delete(replica))
      find('overlap of leaders', `${replica} sent ${verb} ${name} in the term of ${leader}`);
  }

  const processes = trends(samples);
  if (processes.length === 0) find('not measured', `no process lived for ${MIN_SAMPLES} samples`);
  for (const { user, heapBytes, sockets } of processes) {
    if (heapBytes[1] - heapBytes[0] > MAX_HEAP_GROWTH_BYTES)
      find('heap growth', `${user}: ${heapBytes.join(' to ')} bytes`);
    if (sockets[1] - sockets[0] > MAX_SOCKET_GROWTH)
      find('socket growth', `${user}: ${sockets.join(' to ')}`);
  }

  const figures = {
    incarnations: lives.size,
    controllerWrites: ours.filter(succeeded).length,
    refusedWrites: ours.filter(({ code }) => [404, 409, 422].includes(code)).length,
    terms: terms.length,
    writesCaughtByPause: paused.length - excuses.size,
    expiries: latenesses.length,
    latenessMs: { median: median(latenesses), max: Math.max(...latenesses) },
    processes,
  };
  return { findings, figures };
}

function succeeded({ code }) {
  return code < 300;
}

/** A term runs from one replica's first successful write of the Lease to another's. */
function termsOf(writes) {
  return writes
    .filter((write) => write.resource === 'leases' && succeeded(write))
    .sort((a, b) => a.object.metadata.resourceVersion - b.object.metadata.resourceVersion)
    .filter(({ replica }, i, claims) => replica !== claims[i - 1]?.replica)
    .map(({ replica, receivedAt }) => ({ replica, from: receivedAt }));
}

/** For each process, in one role, the medians of the first and the last third of its samples. */
function trends(samples) {
  return [...Map.groupBy(samples, ({ user, leading }) => `${user} ${leading ? 'leading' : 'standing by'}`)]
    .filter(([, series]) => series.length >= MIN_SAMPLES)
    .map(([user, series]) => {
      const third = Math.floor(series.length / 3);
      const ends = (key) =>
        [series.slice(0, third), series.slice(-third)].map((part) =>
          median(part.map((sample) => sample[key])),
        );
      const replacements = series.at(-1).replacements - series[0].replacements;
      return { user, replacements, heapBytes: ends('heapBytes'), sockets: ends('sockets') };
    });
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}
