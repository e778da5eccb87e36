// OpenTelemetry: whether anyone is listening, and a span for each request. controller/why/span.ts makes their parent.
import type { Span } from '@opentelemetry/api';
import { BelayError } from '../model/errors.ts';
import { loadOpenTelemetry } from '../util/on-demand.cjs';
import { unbracketed } from './http/trust.ts';
import { methods, pathOf, type ApiRequest } from './request.ts';

/** Where an SDK registers itself. Every 1.x copy of the API shares this global, so that they find each other. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');

/** In a context: the reconcile that it belongs to, as `{ ended: boolean }`. */
export const RECONCILE = Symbol('the reconcile');

/** The API server reads no others, and baggage may hold whatever the program's own callers have sent. */
const TRACE_HEADERS = ['traceparent', 'tracestate'];

/** What a request's span needs of each attempt to send it. */
export interface RequestTrace {
  /** Whole header lines, each with its CRLF. */
  readonly headers: string;
  onStatus(status: number): void;
}

/** Whether an SDK is registered right now. Until one is, this look-up is all that tracing costs. */
export function isTracing(): boolean {
  return (globalThis as { [REGISTRY]?: { trace?: unknown } })[REGISTRY]?.trace !== undefined;
}

/** Starts work that outlives its caller or serves others too, such as a watch, so that it joins no caller's trace. */
export function outsideTrace<T>(start: () => T): T {
  if (!isTracing()) return start();
  const { context, ROOT_CONTEXT } = loadOpenTelemetry();
  return context.with(ROOT_CONTEXT, start);
}

/** Only the kind of error. Its message can quote the values in an object, and traces often leave the cluster. */
export function markFailed(span: Span, error: unknown, type?: string): void {
  type ??= error instanceof BelayError ? error.code : error instanceof Error ? error.name : '_OTHER';
  span.setAttribute('error.type', type).setStatus({ code: loadOpenTelemetry().SpanStatusCode.ERROR });
}

/**
 * Sends a request inside a span that follows the semantic conventions for HTTP clients. A request outside any span
 * gets none, or each renewal of a Lease would be a trace.
 */
export async function traceRequest(
  server: URL,
  request: ApiRequest,
  send: (trace?: RequestTrace) => Promise<string>,
): Promise<string> {
  const { context, propagation, trace, SpanKind } = loadOpenTelemetry();
  const parent = context.active();
  // A socket's callbacks keep the context of the request that opened it, and a watch may get that socket later.
  const isLeftOver = (parent.getValue(RECONCILE) as { ended: boolean } | undefined)?.ended;
  if (request.verb === 'watch' || isLeftOver || !trace.getSpan(parent)) return send();

  const [method, template] = [methods[request.verb], templateOf(request)];
  const attributes = {
    'http.request.method': method,
    'url.full': server.origin + server.pathname.replace(/\/+$/, '') + pathOf(request),
    'url.template': template,
    'server.address': unbracketed(server.hostname),
    'server.port': Number(server.port) || (server.protocol === 'http:' ? 80 : 443),
  };
  const span = trace
    .getTracer('@belay/runtime')
    .startSpan(`${method} ${template}`, { kind: SpanKind.CLIENT, attributes }, parent);
  const carrier: Record<string, string> = {};
  propagation.inject(trace.setSpan(parent, span), carrier);
  const headers = TRACE_HEADERS.filter((name) => /^[ -~]+$/.test(carrier[name] ?? ''))
    .map((name) => `${name}: ${carrier[name]}\r\n`)
    .join('');

  let status: number | undefined;
  try {
    return await send({ headers, onStatus: (code) => (status = code) });
  } catch (error) {
    // Cancelling is the normal way to end a followed log, and the conventions do not count it as a failure.
    const wasCancelled = error instanceof Error && error.name === 'AbortError';
    if (!wasCancelled)
      markFailed(span, error, status !== undefined && status >= 300 ? String(status) : undefined);
    throw error;
  } finally {
    if (status !== undefined) span.setAttribute('http.response.status_code', status);
    span.end();
  }
}

/** Such as `/api/v1/namespaces/{namespace}/pods/{name}`, so that a span's name does not depend on the object. */
function templateOf(request: ApiRequest): string {
  const namespace = request.namespace && '{namespace}';
  return pathOf({ ...request, namespace, name: '{name}', query: {} }).replace(/%7B(\w+)%7D/g, '{$1}');
}
