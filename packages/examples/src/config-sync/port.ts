import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

/**
 * Takes `port` if it is free, and passes its connections on to `target()` on loopback. Resolves to whether it was free.
 *
 * A manager ends if it cannot have its port, and looking first does not help: two sidecars that start together both
 * find the port free, and then one of them loses it. Only listening settles who has it, so this listens and stays.
 */
export async function forwardIfFree(
  { port, host }: { port: number; host: string | undefined },
  target: () => number,
): Promise<boolean> {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const inner = connect({ port: target(), host: '127.0.0.1', allowHalfOpen: true });
    inner.once('end', () => socket.destroySoon());
    // The manager decides when the process ends.
    pipeline(socket.unref(), inner.unref(), socket, () => {});
  });
  return once(server.listen(port, host).unref(), 'listening').then(
    () => true,
    () => false,
  );
}
