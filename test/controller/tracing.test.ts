import { kinds, TerminalError } from '@belay/runtime';
import { context, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { CompositePropagator, W3CBaggagePropagator, W3CTraceContextPropagator } from '@opentelemetry/core';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { gate, stage } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap, Secret } = kinds;
const idOf = (span) => span.spanContext().spanId;

/** Registers an SDK until the test ends. */
function startSdk() {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(
    new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }),
  );
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const propagators = [new W3CTraceContextPropagator(), new W3CBaggagePropagator()];
  propagation.setGlobalPropagator(new CompositePropagator({ propagators }));
  onTestFinished(() => [trace, context, propagation].forEach((api) => api.disable()));
  const spans = () => exporter.getFinishedSpans();
  const tree = (parent) =>
    spans()
      .filter(({ parentSpanContext }) => parentSpanContext?.spanId === parent)
      .map((span) => [span.name, ...tree(idOf(span))]);
  return { spans, tree };
}

function inSpan(name, work) {
  return trace.getTracer('test').startActiveSpan(name, (span) => work().finally(() => span.end()));
}

test("an SDK that is registered late gets a span for each reconcile, over its requests and the handler's spans", async () => {
  const s = await controlling(
    {
      async reconcile(map, ctx) {
        await map.patch({ data: { key: 'hunter2' } });
        await inSpan('mine', () => ctx.client.get(Secret, map));
        throw new TerminalError('hunter2 is no good');
      },
    },
    { debug: false, logger: pino({ level: 'silent' }) },
  );
  const { spans, tree } = startSdk();
  const { uid } = await s.create(ConfigMap, 'a');
  await s.idle();

  expect(tree()).toEqual([
    [
      'reconcile test',
      ['PATCH /api/v1/namespaces/{namespace}/configmaps/{name}'],
      ['mine', ['GET /api/v1/namespaces/{namespace}/secrets/{name}']],
    ],
  ]);
  const [patch, get, , reconcile] = spans();
  expect(reconcile.status.code).toBe(SpanStatusCode.ERROR);
  expect(reconcile.attributes).toMatchObject({
    'belay.object.uid': uid,
    'belay.reconcile.causes': ['it was added'],
    'belay.reconcile.outcome': 'terminal',
    'error.type': 'TerminalError',
  });
  expect([patch.kind, patch.status.code]).toEqual([SpanKind.CLIENT, SpanStatusCode.UNSET]);
  const { origin, hostname, port } = new URL(patch.attributes['url.full']);
  expect(patch.attributes).toMatchObject({
    'http.request.method': 'PATCH',
    'http.response.status_code': 200,
    'server.address': hostname,
    'server.port': Number(port),
    'url.full': `${origin}/api/v1/namespaces/${s.namespace}/configmaps/a?fieldManager=test`,
  });
  expect(get.attributes).toMatchObject({ 'http.response.status_code': 404, 'error.type': '404' });
  expect(JSON.stringify(spans().map((span) => [span.attributes, span.status, span.events]))).not.toMatch(
    /hunter2/,
  );
});

test("a lone client's request nests under the active span, and sends traceparent but no baggage", async () => {
  const { client, namespace, proxy } = await stage();
  const { spans, tree } = startSdk();
  const headers = [];
  proxy.intercept(
    { verb: 'list' },
    (exchange) => (headers.push(exchange.request.headers), exchange.forward()),
  );
  const baggage = propagation.createBaggage({ session: { value: 'hunter2' } });
  await context.with(propagation.setBaggage(context.active(), baggage), () =>
    inSpan('serve', () => client.list(ConfigMap, { namespace })),
  );
  await client.list(ConfigMap, { namespace });

  expect(tree()).toEqual([['serve', ['GET /api/v1/namespaces/{namespace}/configmaps']]]);
  const { traceId, spanId } = spans()[0].spanContext();
  expect(headers.map(({ traceparent, baggage }) => [traceparent, baggage])).toEqual([
    [`00-${traceId}-${spanId}-01`, undefined],
    [undefined, undefined],
  ]);
});

test('a request that its caller cancels is no failure, but one that runs out of time is', async () => {
  const { client, namespace, proxy } = await stage();
  const { spans } = startSdk();
  let cancel;
  proxy.intercept({}, (exchange) => (exchange.hang(), cancel()));
  for (const reason of [undefined, new DOMException('Too late.', 'TimeoutError')]) {
    const stop = new AbortController();
    cancel = () => stop.abort(reason);
    await inSpan('serve', () => client.list(ConfigMap, { namespace, signal: stop.signal }).catch(() => {}));
  }
  const requests = spans().filter(({ kind }) => kind === SpanKind.CLIENT);
  expect(requests.map(({ attributes }) => attributes['error.type'])).toEqual([undefined, 'TimeoutError']);
});

test('watches, Events, later reconciles and leftovers do not join the trace of the reconcile that started them', async () => {
  const { tree } = startSdk();
  const later = gate();
  const leftovers = [];
  const s = await controlling({
    async reconcile(map, ctx) {
      leftovers.push(later.pass().then(() => map.get()));
      ctx.event('Normal', 'Seen', 'It was seen.');
      await ctx.get(Secret, { name: 'login' });
    },
  });
  await s.create(ConfigMap, 'a');
  await s.idle();
  await s.create(Secret, 'login');
  await s.idle();
  later.open();
  await Promise.all(leftovers);
  expect(tree()).toEqual([['reconcile test'], ['reconcile test']]);
});
