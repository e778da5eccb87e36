import type { IncomingMessage, ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProxiedRequest } from './request.ts';
import type { ProxyConnection } from './connection.ts';

/** Faults for the watches that match. Those that return a number say how many they hit. */
export interface WatchControl {
  /** How many the server has accepted and the caller still holds. Wait for it before a fault. */
  readonly open: number;
  /** Buffers events, also on watches opened later, until `resume()` on this same control. */
  pause(): void;
  resume(): void;
  /** Sends every byte on its own, also on watches opened later. Returns a function that stops it. */
  split(): () => void;
  /** Sends nothing ever again, not even the end of the stream, and keeps the socket open. */
  silence(): number;
  /** Resets the TCP connection. */
  reset(): number;
  /** Drops buffered events and ends the stream cleanly. */
  end(): number;
  /** Drops buffered events and ends the stream with a 410 Expired event. */
  expire(): number;
}

type Matches = (request: ProxiedRequest) => boolean;

const EXPIRED = `${JSON.stringify({
  type: 'ERROR',
  object: {
    kind: 'Status',
    apiVersion: 'v1',
    metadata: {},
    status: 'Failure',
    message: 'too old resource version',
    reason: 'Expired',
    code: 410,
  },
})}\n`;

/** The proxy's open watches, and the standing rules for their delivery. */
export class ProxyWatches {
  readonly #streams = new Set<WatchStream>();
  readonly #pauses = new Set<Matches>();
  readonly #splits = new Set<Matches>();

  relay(
    request: ProxiedRequest,
    source: IncomingMessage,
    response: ServerResponse,
    connection: ProxyConnection,
  ): void {
    const under = (rules: Set<Matches>) => () => [...rules].some((matches) => matches(request));
    const rules = { paused: under(this.#pauses), split: under(this.#splits) };
    const stream = new WatchStream(request, source, response, connection, rules);
    this.#streams.add(stream);
    response.on('close', () => this.#streams.delete(stream));
  }

  control(match: Matches): WatchControl {
    // Pauses are kept in a set of functions. Without this wrapper, two controls made from one predicate would share an
    // entry, and resuming one would resume both.
    const matches: Matches = (request) => match(request);
    const open = () => [...this.#streams].filter((stream) => matches(stream.request));
    const each = (fault: (stream: WatchStream) => void) => () => open().map(fault).length;
    return {
      get open() {
        return open().length;
      },
      pause: () => void this.#pauses.add(matches),
      resume: () => {
        this.#pauses.delete(matches);
        for (const stream of open()) void stream.deliver();
      },
      split: () => {
        this.#splits.add(matches);
        return () => void this.#splits.delete(matches);
      },
      silence: each((stream) => stream.cut([])),
      reset: each((stream) => stream.reset()),
      end: each((stream) => stream.cut(['end'])),
      expire: each((stream) => stream.cut([Buffer.from(EXPIRED), 'end'])),
    };
  }
}

type Item = Buffer | 'end' | 'reset';

interface Rules {
  paused(): boolean;
  split(): boolean;
}

class WatchStream {
  readonly request: ProxiedRequest;
  readonly #source: IncomingMessage;
  readonly #response: ServerResponse;
  readonly #connection: ProxyConnection;
  readonly #rules: Rules;
  /** Whole events, so that a pause or a cut never falls in the middle of one. */
  #queue: Item[] = [];
  /** Once cut, the server no longer feeds the queue, and a pause no longer holds it. */
  #isCut = false;
  #delivering = false;

  constructor(
    request: ProxiedRequest,
    source: IncomingMessage,
    response: ServerResponse,
    connection: ProxyConnection,
    rules: Rules,
  ) {
    this.request = request;
    this.#source = source;
    this.#response = response;
    this.#connection = connection;
    this.#rules = rules;
    response.on('close', () => this.cut([]));
    this.#read().then(
      () => this.#push('end'),
      () => this.#push('reset'),
    );
  }

  /** Leaves the server, and sends `last` in place of whatever was buffered. */
  cut(last: Item[]): void {
    this.#isCut = true;
    this.#queue = last;
    this.#source.destroy();
    void this.deliver();
  }

  reset(): void {
    this.cut([]);
    this.#connection.reset();
  }

  async deliver(): Promise<void> {
    if (this.#delivering) return;
    this.#delivering = true;
    while (this.#isCut || !this.#rules.paused()) {
      const item = this.#queue.shift();
      if (item === undefined || this.#response.writableEnded) break;
      if (item === 'end') this.#connection.end(this.#response);
      else if (item === 'reset') this.#connection.reset();
      else if (!this.#rules.split()) await this.#connection.write(this.#response, item);
      else {
        for (const byte of item) {
          await this.#connection.write(this.#response, Buffer.of(byte));
          // Lets a caller in this same process read the byte before the next one joins it.
          await nextTurn();
        }
      }
    }
    this.#delivering = false;
  }

  async #read(): Promise<void> {
    const hasLines = this.#source.headers['content-type']?.includes('json');
    let partial: Buffer[] = [];
    for await (let chunk of this.#source as AsyncIterable<Buffer>) {
      for (let end; (end = hasLines ? chunk.indexOf('\n') + 1 : chunk.length) > 0;) {
        this.#push(Buffer.concat([...partial, chunk.subarray(0, end)]));
        partial = [];
        chunk = chunk.subarray(end);
      }
      if (chunk.length > 0) partial.push(chunk);
    }
    if (partial.length > 0) this.#push(Buffer.concat(partial));
  }

  #push(item: Item): void {
    if (this.#isCut) return;
    this.#queue.push(item);
    void this.deliver();
  }
}
