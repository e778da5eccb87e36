import { once } from 'node:events';
import { createServer } from 'node:https';
import { kinds } from '@belay/runtime';
import { onTestFinished } from 'vitest';
import { loopbackCertificate } from '../../packages/runtime/src/testing/control-plane/certificate.ts';

/**
 * Registers a Node, named as the test's namespace, whose kubelet is an HTTPS server in this process. The real API
 * server passes requests for the logs and ports of that Node's Pods on to it.
 */
export async function stubKubelet({ admin, namespace }, onRequest) {
  const server = createServer(await loopbackCertificate(), onRequest).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const node = await admin.create(kinds.Node, { metadata: { name: namespace } });
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await node.delete();
  });
  await node.patchStatus({
    status: {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: server.address().port } },
    },
  });
  return server;
}
