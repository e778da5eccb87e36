import type { Command } from 'commander';
import getStream, { MaxBufferError } from 'get-stream';
import { messageOf } from '../../model/errors.ts';
import { isRecord } from '../../util/options.ts';
import type { QueueReport } from '../../manager/queue-report.ts';
import { formatStatus } from './text.ts';

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 128 * 2 ** 20;

export function define(command: Command): void {
  command
    .description(
      'Shows each object that a manager is running or waiting on: its uid, failed attempts, last error, next run ' +
        'and the reason for it. For one object it also shows the last few reconciles: what woke each, what it wrote and ' +
        'how it ended. The manager needs debug: true or BELAY_DEBUG=true; belay dev turns that on.',
    )
    .argument('<url>', 'where the manager serves its metrics and probes')
    .argument('[object]', 'show only this NAME or NAMESPACE/NAME, with its last few reconciles')
    .addHelpText(
      'after',
      `
Examples:
  belay status localhost:9440
  belay status localhost:9440 shop/checkout

  kubectl set env deployment/my-operator BELAY_DEBUG=true
  kubectl port-forward deployment/my-operator 9440 &
  belay status http://localhost:9440`,
    )
    .action(async (address: string, name: string | undefined) => {
      const url = queueUrl(address, command);
      if (name) url.searchParams.set('object', name);
      console.log(formatStatus(await readReport(url), name));
    });
}

function queueUrl(address: string, command: Command): URL {
  const withHost = address.replace(/^:?(\d+)$/, 'localhost:$1');
  const url = URL.parse(withHost.includes('://') ? withHost : `http://${withHost}`);
  // The address is not repeated, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    command.error('error: The URL must look like http://localhost:9440, with no user or password.');
  // Only the end of the path is replaced, because a manager behind `kubectl proxy` has a long prefix.
  url.pathname = url.pathname.replace(/(\/(debug\/queue|metrics|healthz|readyz))?\/*$/, '/debug/queue');
  return url;
}

async function readReport(url: URL): Promise<QueueReport> {
  const where = url.origin + url.pathname;
  const { status, body } = await download(url).catch((error: Error) => {
    if (error instanceof MaxBufferError)
      throw new Error(
        `The answer of ${where} is over ${MAX_BYTES / 2 ** 20} MiB. Is this a Belay manager's port?`,
      );
    const cause = error.cause instanceof AggregateError ? error.cause.errors[0] : (error.cause ?? error);
    throw new Error(
      `Cannot read ${where}: ${messageOf(cause).trim()}. Check that the manager is running, and its port. ` +
        'For a Pod, run kubectl port-forward first.',
    );
  });
  if (status === 404) {
    throw new Error(
      `${where} is not served. Pass debug: true to createManager, or set BELAY_DEBUG=true, and restart it.`,
    );
  }
  const report = status === 200 ? parse(body) : undefined;
  if (report) return report;
  throw new Error(`${where} answered with status ${status} and no queue. Is this a Belay manager's port?`);
}

async function download(url: URL): Promise<{ status: number; body: string }> {
  const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const body = response.body ? await getStream(response.body, { maxBuffer: MAX_BYTES }) : '';
  return { status: response.status, body };
}

function parse(body: string): QueueReport | undefined {
  try {
    const report = JSON.parse(body) as QueueReport;
    const isEntry = (entry: unknown) => isRecord(entry) && typeof entry['object'] === 'string';
    return report.objects.every(isEntry) && Date.parse(report.now) >= 0 ? report : undefined;
  } catch {
    return undefined;
  }
}
