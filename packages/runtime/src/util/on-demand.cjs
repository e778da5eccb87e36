// Libraries that only read a user's files. A controller in a Pod reads none, and loading them costs it about 10 MiB.
// `createClient` reads its kubeconfig synchronously, which rules out `import()`, and bundlers cannot follow
// `createRequire`. A CommonJS file can load them late, and they still end up in a bundle.

exports.loadYaml = () => require('yaml');
exports.loadEncoding = () => require('@exodus/bytes/encoding-lite.js');

// Needed only once an SDK is registered.
exports.loadOpenTelemetry = () => require('@opentelemetry/api');
