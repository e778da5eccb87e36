// prom-client's entry point also loads its push gateway, its cluster support and its default metrics, and with those
// OpenTelemetry and several of Node's modules. That is a twentieth of a controller's start. These are the same classes,
// taken from the files that declare them. Those paths are no public API, so package.json asks for one exact version.

/** @type {typeof import('prom-client').Counter} */
exports.Counter = require('prom-client/lib/counter.js');
/** @type {typeof import('prom-client').Gauge} */
exports.Gauge = require('prom-client/lib/gauge.js');
/** @type {typeof import('prom-client').Histogram} */
exports.Histogram = require('prom-client/lib/histogram.js');
/** @type {typeof import('prom-client').Registry} */
exports.Registry = require('prom-client/lib/registry.js');
