// The floor: keep-alive, a line splitter, JSON.parse and a Map, with no recovery of any kind.
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { ACCOUNT, noteStart, queueOf, ready } from './job.ts';

const { ACCOUNT_DIR, KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
const agent = new https.Agent({ keepAlive: true, ca: readFileSync(`${ACCOUNT_DIR}/ca.crt`) });
const headers = {
  authorization: `Bearer ${readFileSync(`${ACCOUNT_DIR}/token`, 'utf8')}`,
  'content-type': 'application/json',
};

function send(method, path, body, onText) {
  return new Promise((resolve) => {
    https
      .request({ agent, host, port, method, path, headers }, (response) => {
        let text = '';
        response
          .setEncoding('utf8')
          .on('data', (chunk) => (text = onText ? onText(text + chunk) : text + chunk));
        response.on('end', () => resolve(JSON.parse(text)));
      })
      .end(body);
  });
}

async function mirror(plural, onChange) {
  const objects = new Map();
  const keyOf = ({ metadata }) => `${metadata.namespace ?? ''}/${metadata.name}`;
  let page;
  do {
    page = await send('GET', `/api/v1/${plural}?limit=500&continue=${page?.metadata.continue ?? ''}`);
    for (const object of page.items) objects.set(keyOf(object), object);
  } while (page.metadata.continue);
  void send(
    'GET',
    `/api/v1/${plural}?watch=1&resourceVersion=${page.metadata.resourceVersion}`,
    undefined,
    (text) => {
      const lines = text.split('\n');
      const rest = lines.pop();
      for (const line of lines) {
        const { type, object } = JSON.parse(line);
        if (type === 'DELETED') objects.delete(keyOf(object));
        else objects.set(keyOf(object), object);
        onChange(type, object);
      }
      return rest;
    },
  );
  return objects;
}

const enqueue = queueOf(async (name) => {
  noteStart(namespaces.get(`/${name}`));
  if (accounts.has(`${name}/${ACCOUNT}`)) return;
  await send(
    'POST',
    `/api/v1/namespaces/${name}/serviceaccounts`,
    JSON.stringify({ metadata: { name: ACCOUNT } }),
  );
});
const [namespaces, accounts] = await Promise.all([
  mirror('namespaces', (_, { metadata }) => enqueue(metadata.name)),
  mirror('serviceaccounts', (type, { metadata }) => type === 'DELETED' && enqueue(metadata.namespace)),
]);
for (const { metadata } of namespaces.values()) enqueue(metadata.name);
ready();
