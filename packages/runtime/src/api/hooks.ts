// The seam around requests, for tools that watch or confine a program without being part of it.
import { channel } from 'node:diagnostics_channel';
import type { ApiRequest } from './request.ts';

/** Runs around one request, retries included. `send` sends it, and resolves to the text of the reply. */
export type RequestHook = (request: ApiRequest, send: () => Promise<string>) => Promise<string>;

/** Gives the hook for a new client or manager, if any. What it throws, `createClient` or `createManager` throws. */
type HookFactory = (server: URL) => RequestHook | undefined;

// A list in this module would not do: a bundle or a nested dependency brings its own copy of Belay, and Node's
// channels are shared by all the copies in a process.
const newConnections = channel('belay:connection');

/** Applies to every client and manager that this process creates from now on. Returns a function to undo it. */
export function hookRequests(factory: HookFactory): () => void {
  const offer = (factories: unknown) => void (factories as HookFactory[]).push(factory);
  newConnections.subscribe(offer);
  return () => newConnections.unsubscribe(offer);
}

export function hooksFor(server: URL): RequestHook[] {
  const factories: HookFactory[] = [];
  newConnections.publish(factories);
  return factories.flatMap((factory) => factory(server) ?? []);
}
