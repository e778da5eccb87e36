import { defineController, kinds, requeueAfter, type Reference } from '@belay/runtime';

export interface PodRoleSettings {
  /** The Pod that this sidecar runs in. */
  readonly pod: Reference;
  /** Where the application answers a GET with `primary` or `replica`. */
  readonly url: string;
  readonly label: string;
  readonly intervalMs: number;
}

const ANSWER_TIMEOUT_MS = 2000;
/** One slow answer must not take a primary out of its Service, and a dead one must not stay in it. */
const MISSES_TO_UNLABEL = 3;

/** Keeps a label on its own Pod that says whether the application is the primary. */
export function podRole({ pod: own, url, label, intervalMs }: PodRoleSettings) {
  let misses = 0;
  return defineController({
    name: 'pod-role',
    for: kinds.Pod,
    namespace: own.namespace,
    fieldSelector: `metadata.name=${own.name}`,
    // After an API outage, a stale label must not wait out minutes of backoff.
    backoff: { maxMs: Math.max(5, intervalMs) },
    permissions: [{ kind: kinds.Pod, verbs: ['patch'] }],
    // Only a change to the label is worth a reconcile out of turn, so that misses are an interval apart.
    filter: (pod, previous) =>
      !previous || pod.metadata.labels?.[label] !== previous.metadata.labels?.[label],

    async reconcile(pod, ctx) {
      // The watch goes by name, so it also delivers a successor, of whose application we know nothing.
      if (pod.uid !== own.uid) return;
      const role = await askRole(url, ctx.signal).catch((error: Error) => {
        if (misses === 0) ctx.log.info(`Waiting for the application: ${reasonOf(error)}`);
        return undefined;
      });
      misses = role ? 0 : misses + 1;
      if ((role || misses >= MISSES_TO_UNLABEL) && role !== pod.object.metadata.labels?.[label]) {
        // If the Pod was replaced while we asked, the server refuses this.
        await pod.patch({ metadata: { labels: { [label]: role ?? null } } });
        ctx.log.info(role ? `Labelled the Pod ${label}=${role}` : `Removed the label ${label}`);
      }
      return requeueAfter(intervalMs);
    },
  });
}

async function askRole(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, {
    redirect: 'error',
    signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]),
  });
  const answer = (await response.text()).trim().toLowerCase();
  if (!response.ok) throw new Error(`it answered with status ${response.status}.`);
  if (answer !== 'primary' && answer !== 'replica') throw new Error("it must answer 'primary' or 'replica'.");
  return answer;
}

const reasonOf = (error: Error) => (error.cause instanceof Error && error.cause.message) || error.message;
