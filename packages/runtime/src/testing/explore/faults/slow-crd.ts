import { field } from '../../../util/json.ts';
import type { KubeObject } from '../../../model/objects.ts';
import type { FaultProxy } from '../../proxy/fault-proxy.ts';
import type { Exchange } from '../../proxy/exchange.ts';
import { storedBy } from '../run/requests.ts';
import type { Fault } from '../run/trial.ts';

const CRDS = 'customresourcedefinitions';
/** How many requests see the CRD as not yet established. A count, unlike a time, is the same on a busy machine. */
const LOOKS = 4;

export const slowCrd: Fault = {
  history: 'late',
  suits: ({ type, request }) => type === 'write' && request!.resource === CRDS && request!.status === 201,
  async inject({ trial, point, exchange }) {
    const { answer, end } = hideEstablishment(trial.process.proxy, exchange.request.name);
    trial.process.lagging = (plural) => plural === CRDS;
    trial.lag = { throughStep: point.step, end };
    await trial.forward(exchange, point.reconcile);
    if (storedBy(exchange.request)) trial.disguise = answer;
    trial.struck('The new CRD stayed without conditions for a while.');
  },
};

/**
 * Makes a new CRD look as it does in its first moments: no conditions, and its resource not found.
 * `answer` fakes the reply to a request for the CRD or its resource, and says whether it did. `end` stops that.
 */
function hideEstablishment(proxy: FaultProxy, name: string) {
  const watches = proxy.watches({ resource: CRDS });
  const young = (crd: KubeObject) =>
    crd.metadata.name === name
      ? { ...crd, status: { conditions: null, acceptedNames: { plural: '', kind: '' } } }
      : crd;
  let looks = 0;
  watches.pause();

  function end(): void {
    looks = LOOKS;
    watches.resume();
  }

  async function answer(exchange: Exchange): Promise<boolean> {
    const { request } = exchange;
    const served = `${request.resource}.${request.group}` === name;
    const read = request.resource === CRDS && request.method === 'GET' && [name, ''].includes(request.name);
    if (looks >= LOOKS || !(served || read)) return false;
    if (served) exchange.respond({ status: 404, body: '404 page not found' });
    else {
      await exchange.forward();
      if (request.status !== 200) return false;
      const items = field(request.reply, 'items') as KubeObject[] | undefined;
      const reply = request.reply as KubeObject;
      exchange.respond({ status: 200, body: items ? { ...reply, items: items.map(young) } : young(reply) });
    }
    if (++looks === LOOKS) end();
    return true;
  }

  return { answer, end };
}
