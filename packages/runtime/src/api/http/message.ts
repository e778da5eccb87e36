// A request as it goes over the wire. It is sent as UTF-8, which is how the API server reads an impersonated name.
import { BelayError } from '../../model/errors.ts';
import { show } from '../../util/options.ts';
import type { Cluster } from '../config/cluster.ts';
import type { Credential } from '../config/credentials.ts';
import { mediaTypesOf, methods, pathOf, type ApiRequest } from '../request.ts';

/**
 * Returns a function that turns a request into HTTP text, with these credentials. Paths and headers are checked, since
 * a line break in one would start another header or another request.
 */
export function messagesFor(
  { server, compression }: Cluster,
  identity: Credential['headers'],
): (request: ApiRequest, moreHeaders?: string) => string {
  const prefix = server.pathname.replace(/\/+$/, '');
  let common = `host: ${server.host}\r\nuser-agent: belay\r\n`;
  for (const [name, values] of Object.entries(identity))
    for (const value of [values].flat()) common += headerLine(name, value);

  return (request, moreHeaders = '') => {
    const { verb, body = '' } = request;
    const path = pathOf(request);
    if (!/^\/[!-~]*$/.test(path))
      throw new TypeError(`${show(path)} cannot be requested: check the kind's apiVersion and plural.`);
    const { accept, contentType } = mediaTypesOf(request);
    const head = `${methods[verb]} ${prefix}${path} HTTP/1.1\r\n${common}${moreHeaders}accept: ${accept}\r\n`;
    // A watch or a log is passed on as it comes, so it must not be compressed.
    if (methods[verb] === 'GET')
      return compression && verb !== 'watch' && request.subresource !== 'log'
        ? `${head}accept-encoding: gzip\r\n\r\n`
        : `${head}\r\n`;
    return `${head}content-type: ${contentType}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  };
}

function headerLine(name: string, value: string): string {
  const isName = /^[\w!#$%&'*+.^`|~-]+$/.test(name);
  if (isName && !/(?!\t)\p{Cc}/u.test(value)) return `${name}: ${value}\r\n`;
  // The value is not shown: it is a credential.
  throw new BelayError(
    'BELAY_CONFIG',
    `The credential's ${isName ? `${name} header` : 'header name'} holds a line break or another character that no header may. Check how it was copied.`,
  );
}
