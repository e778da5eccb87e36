// A Pod's log.
//
// The race. The request has no place for a uid: the API server finds the Pod by name, and so does the kubelet.
//
//   1. A caller is authorized to read the log of one Pod.
//   2. That Pod is deleted, and another tenant's takes its name.
//   3. The request arrives, and is answered with the other tenant's log.
//
// The kubelet chooses a container before the reply begins, and stays with it. So the stream is opened first, and is
// handed out only if a read then finds our uid.
//
// Not promised: a kubelet that lags may still know the name as an earlier Pod's, if that one was deleted by force from
// the same node. Nothing in the reply would show it.
import { Readable } from 'node:stream';
import type { Receiver } from '../api/http/exchange.ts';
import type { ApiRequest } from '../api/request.ts';
import { kindId } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import * as is from '../util/options.ts';
import { signalOf, until } from './caller.ts';
import type { LogOptions } from './contract.ts';
import type { Pin } from './pin.ts';

const aDate = { test: (value: unknown) => value instanceof Date && !isNaN(+value), expected: 'a valid Date' };

export const logRules = {
  container: is.text,
  follow: is.boolean,
  previous: is.boolean,
  tailLines: is.integer(0),
  sinceSeconds: is.integer(1),
  sinceTime: is.either(aDate, is.text),
  timestamps: is.boolean,
  limitBytes: is.integer(1),
  signal: is.abortSignal,
};

export async function streamLogs(
  pin: Pin,
  { signal: _, sinceTime, ...query }: LogOptions,
): Promise<Readable> {
  const { caller, kind, reference } = pin;
  if (kindId(kind) !== kindId(kinds.Pod))
    throw new TypeError(`Only a Pod has logs, and this is a ${kind.kind}.`);

  const destroyed = new AbortController();
  const opened = Promise.withResolvers<void>();
  let setReading = (_isReading: boolean) => {};
  const log = new Readable({
    read: () => setReading(true),
    destroy(error, done) {
      destroyed.abort();
      done(error);
    },
  });
  // A failure before anyone listens must not end the process. Whoever reads the stream still gets the error.
  log.on('error', () => {});

  const request: ApiRequest = {
    verb: 'get',
    kind,
    namespace: reference.namespace,
    name: reference.name,
    subresource: 'log',
    query: { ...query, sinceTime: sinceTime instanceof Date ? sinceTime.toISOString() : sinceTime },
    signal: signalOf(until(caller, destroyed.signal)),
    // Like a watch, it may hold its connection for hours, so it must not take one of those that writes wait for.
    urgent: true,
  };
  const receiver: Receiver = {
    idleMs: Infinity,
    onOpen(control) {
      setReading = control;
      opened.resolve();
    },
    onData(chunk) {
      if (!log.push(Buffer.from(chunk))) setReading(false);
    },
  };
  caller.connection.send(request, receiver).then(
    () => log.push(null),
    (error: Error) => {
      opened.reject(error);
      log.destroy(error);
    },
  );

  try {
    await pin.confirm('logs', opened.promise);
    // It may have broken off during that read. `pipe` and `readline` would wait for ever on a stream that has failed.
    if (log.errored) throw log.errored;
    return log;
  } catch (error) {
    log.destroy();
    throw error;
  }
}
