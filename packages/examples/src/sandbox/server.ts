// An HTTP API that acts on one Sandbox for a caller who may. Its own account may do far more than any caller, so each
// request is authenticated, authorized, and then pinned to the uid in its URL.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ApiError, IncarnationMismatchError, kinds, referenceTo } from '@belay/runtime';
import type { Client, ControllerOptions, Reference } from '@belay/runtime';
import type { Logger } from 'pino';
import { logs, NoPodError, pause, remove, resume, snapshot } from './operations.ts';
import { Sandbox, Snapshot } from './resources.ts';

/** A token for this audience opens nothing else, so callers need not trust this server with their cluster rights. */
const AUDIENCE = 'sandbox';
const ROUTE = /^\/namespaces\/([a-z0-9-]+)\/sandboxes\/([a-z0-9][a-z0-9.-]*)\/([a-z0-9-]+)(\/\w+)?$/;

export const serverPermissions: ControllerOptions['permissions'] = [
  { kind: kinds.TokenReview, verbs: ['create'] },
  { kind: kinds.SubjectAccessReview, verbs: ['create'] },
  { kind: Sandbox, verbs: ['patch', 'delete'] },
  { kind: Snapshot, verbs: ['create'] },
  { kind: kinds.Pod, subresource: 'log', verbs: ['get'] },
];

interface Action {
  /** What RBAC must allow the caller on that Sandbox. */
  readonly needs: { readonly verb: string; readonly subresource?: string };
  run(
    client: Client,
    sandbox: Reference,
    options: { follow: boolean; signal: AbortSignal },
  ): Promise<unknown>;
}

const actions: Record<string, Action> = {
  'POST /pause': { needs: { verb: 'patch' }, run: pause },
  'POST /resume': { needs: { verb: 'patch' }, run: resume },
  'DELETE /': { needs: { verb: 'delete' }, run: remove },
  'GET /log': { needs: { verb: 'get', subresource: 'log' }, run: logs },
  'POST /snapshot': {
    needs: { verb: 'create', subresource: 'snapshot' },
    run: async (client, sandbox) => referenceTo(await snapshot(client, sandbox)),
  },
};

export function sandboxServer(client: Client, log: Logger): Server {
  return createServer((request, response) => void respond(client, log, request, response));
}

async function respond(client: Client, log: Logger, request: IncomingMessage, response: ServerResponse) {
  const callerLeft = new AbortController();
  response.on('close', () => callerLeft.abort());
  const json = (status: number, body: unknown) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  try {
    const result = await serve(client, request, callerLeft.signal);
    if (!(result instanceof Readable)) return void json(200, result ?? {});
    response
      .writeHead(200, { 'content-type': 'text/plain', 'x-content-type-options': 'nosniff' })
      .flushHeaders();
    await pipeline(result, response);
  } catch (error) {
    if (callerLeft.signal.aborted || response.headersSent) return;
    const { status, message } = refusalFor(error);
    if (status === 500) log.error({ err: error }, 'A request failed.');
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    json(status, { error: message });
  }
}

async function serve(client: Client, request: IncomingMessage, signal: AbortSignal): Promise<unknown> {
  const url = URL.parse(request.url ?? '', 'http://localhost');
  const [, namespace, name, uid, path = '/'] = ROUTE.exec(url?.pathname ?? '') ?? [];
  const action = actions[`${request.method} ${path}`];
  if (!namespace || !name || !uid || !action) throw new Refusal(404, 'There is no such route.');

  // Who is calling?
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (!token) throw new Refusal(401, 'Send a bearer token.');
  const identity = await client.review(
    kinds.TokenReview,
    { spec: { token, audiences: [AUDIENCE] } },
    { signal },
  );
  const { authenticated, audiences, user } = identity.status;
  if (!authenticated || !audiences?.includes(AUDIENCE) || !user?.username)
    throw new Refusal(401, `The token is not valid for the audience '${AUDIENCE}'.`);

  // May they? This comes before any read, so that a stranger cannot learn which Sandboxes exist.
  const { username, ...details } = user;
  const resourceAttributes = {
    group: 'example.com',
    resource: Sandbox.plural,
    namespace,
    name,
    ...action.needs,
  };
  const spec = { user: username, ...details, resourceAttributes };
  const access = await client.review(kinds.SubjectAccessReview, { spec }, { signal });
  if (!access.status.allowed) throw new Refusal(403, `${username} may not do that to the Sandbox ${name}.`);

  // RBAC knows only names. The uid keeps the action from reaching a Sandbox that takes this name meanwhile.
  return action.run(
    client,
    { namespace, name, uid },
    { follow: url?.searchParams.get('follow') === 'true', signal },
  );
}

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof NoPodError) return new Refusal(409, error.message);
  if (error instanceof IncarnationMismatchError) {
    const message = `That ${error.kind} ${error.reason === 'replaced' ? 'was replaced' : 'is gone'}.`;
    // A Sandbox outlives its Pods, so after losing one the caller may try again.
    return new Refusal(error.kind === Sandbox.kind ? 410 : 409, message);
  }
  // Such as a log that is asked for before its container has started.
  if (error instanceof ApiError && error.statusCode === 400) return new Refusal(400, error.message);
  return new Refusal(500, "The request failed. The reason is in the server's log.");
}
