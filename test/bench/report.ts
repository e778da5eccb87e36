const LABELS = {
  warmCpuMs: 'CPU for a reconcile with one write, ms',
  coldCpuMs: 'The same, in a new process, ms',
  idleMb: 'Idle RSS, MiB',
  wokenMb: 'The same after one event, MiB',
  readyMs: 'Start to ready, ms',
  syncPeakMb: 'Peak RSS, syncing 10,000 objects, MiB',
  syncCpuMs: 'CPU to start and sync them, ms',
  writePeakMb: 'Peak RSS, 4,000 writes, MiB',
  largePeakMb: 'Peak RSS, 500 objects of 200 kB, five relists, MiB',
  metadataPeakMb: 'The same with metadataOnly, MiB',
  p50Ms: 'Change to handler, median, ms',
  p99Ms: 'Change to handler, p99, ms',
  hookCpuMs: 'CPU for a mutator and a validator, ms a write',
  hookAddedMs: 'Latency that they add, ms',
  coldConnections: 'Connections after 2,000 writes',
  warmConnections: 'Connections after 4,000 writes',
};

const OPERATOR_PHASES = {
  created: 'Created',
  edited: 'Edited',
  rest: 'At rest for 10 s',
  restarted: 'Operator restarted',
};
const OPERATOR_FIGURES = { CpuMs: 'CPU for each App, ms', Requests: 'Requests for each App' };

const INSTALL_PHASES = { install: 'First install', upgrade: 'Upgrade', reinstall: 'No change' };
const INSTALL_FIGURES = {
  Ms: 'Time, ms',
  CpuMs: 'Own CPU, ms',
  ServerCpuMs: "Server's CPU, ms",
  Requests: "Requests, with the server's own",
};

/** What is measured, whom Belay's figure is divided by (`-` subtracts), and the most that it may be. */
const TARGETS = [
  ['CPU for a write, against Go', 'warmCpuMs', 'Go', 0.8],
  ['… against the bare script', 'warmCpuMs', 'bare', 1.3],
  ['… against client-node', 'warmCpuMs', 'client-node', 0.6],
  ['The same in a new process, against Go', 'coldCpuMs', 'Go', 1],
  ['Start to ready, against the bare script', 'readyMs', 'bare', 1.4],
  ['CPU to start and sync 10,000 objects, against the bare script', 'syncCpuMs', 'bare', 1.3],
  ['Peak RSS in that sync, against Go', 'syncPeakMb', 'Go', 1],
  ['Peak RSS in a burst of writes, against Go', 'writePeakMb', 'Go', 1.1],
  ['Idle RSS, against Go', 'idleMb', 'Go', 0.95],
  ['p99 to the handler, ms over the bare script', 'p99Ms', '-bare', 2],
  ['Backlog runs that start before a fresh change', 'overtakers', undefined, 0],
  ['Requests other than watches in 40 s at rest', 'steadyOthers', undefined, 0],
  ['10 times the objects: CPU', 'cacheTime', undefined, 12],
  ['… heap', 'cacheMemory', undefined, 12],
  ['… MiB kept once they are gone', 'cacheKeptMb', undefined, 1],
  ['10 times the queue keys: CPU', 'queueTime', undefined, 12],
  ['… heap', 'queueMemory', undefined, 12],
  ['… MiB kept once they are gone', 'queueKeptMb', undefined, 1],
  ['5,000 objects that each read a Secret: most sockets', 'readSockets', undefined, 99],
  ['… requests a second at rest', 'readRestRate', undefined, 1],
  ['10 times the objects that list by label, among 10 times as many: CPU', 'labelListTime', undefined, 12],
  ['Highest live heap in a relist, against before', 'relistHeap', undefined, 2],
  ["Largest of three shards' heaps, against one instance", 'shardShare', undefined, 0.4],
  ["A webhook's CPU, against a bare HTTPS handler", 'hookCpuMs', 'bare', 1.3],
  ['… the latency that it adds', 'hookAddedMs', 'bare', 1.3],
  ["Four replicas' time for a batch of work, against one's", 'bucketTime', undefined, 0.286],
  ["A handover's pause without its catching up, in retry periods", 'handoverPeriods', undefined, 2],
  ["Time to install 100 objects, against kubectl's dry run and apply", 'installMs', 'kubectl', 1],
  ['… to upgrade them', 'upgradeMs', 'kubectl', 1],
  ['… to install them again, unchanged', 'reinstallMs', 'kubectl', 1],
];

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}
const round = (value) =>
  String(Number(value.toFixed(Math.abs(value) >= 20 ? 0 : Math.abs(value) >= 2 ? 1 : 2)));
const spread = (values) =>
  `${round(median(values))} (${round(Math.min(...values))} to ${round(Math.max(...values))})`;
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

/** `samples[measure][contestant]` holds one value for each round. */
export function tables(samples, contestants) {
  const measured = Object.keys(LABELS).filter((key) => samples[key]);
  const figures = measured.map((key) => [
    LABELS[key],
    ...contestants.map((name) => (samples[key][name] ? spread(samples[key][name]) : '')),
  ]);
  const verdicts = TARGETS.flatMap(([label, key, rival, most]) => {
    const [ours, theirs] = [samples[key]?.Belay, samples[key]?.[rival?.replace(/^-/, '')]];
    if (!ours || (rival && !theirs)) return [];
    const values = ours.map((value, i) =>
      !rival ? value : rival.startsWith('-') ? value - theirs[i] : value / theirs[i],
    );
    return [[label, spread(values), most, median(values) <= most ? 'met' : '**missed**']];
  });
  return [
    table(['Median (range)', ...contestants], figures),
    table(['Belay', 'Median (range)', 'At most', ''], verdicts),
    phaseTable(samples, OPERATOR_PHASES, OPERATOR_FIGURES),
    phaseTable(samples, INSTALL_PHASES, INSTALL_FIGURES),
  ].join('\n\n');
}

/** A row for each phase and contestant, from the samples that are named by a phase and a figure. */
function phaseTable(samples, phases, figures) {
  const rows = Object.entries(phases).flatMap(([phase, label]) => {
    const columns = Object.keys(figures).map((figure) => samples[phase + figure] ?? {});
    return Object.keys(columns[0]).map((name) => [
      `${String(label)}, ${name}`,
      ...columns.map((column) => spread(column[name])),
    ]);
  });
  return rows.length > 0 ? table(['Median (range)', ...Object.values(figures)], rows) : '';
}

export function chart(samples) {
  const names = ['Belay', 'Go', 'bare', 'client-node'];
  const panels = ['warmCpuMs', 'idleMb', 'syncPeakMb', 'readyMs'].map((key, panel) => {
    const values = names.map((name) => median(samples[key][name]));
    const bars = names.map((name, row) => {
      const [y, width] = [28 + row * 22, Math.round((values[row] / Math.max(...values)) * 240)];
      const bar = `<rect x="84" y="${y}" width="${width}" height="16" rx="2" fill="${row ? '#aab4be' : '#d9480f'}"/>`;
      return `<text x="78" y="${y + 13}" text-anchor="end">${name}</text>${bar}<text x="${90 + width}" y="${y + 13}">${round(values[row])}</text>`;
    });
    const place = `translate(${16 + (panel % 2) * 390} ${12 + Math.floor(panel / 2) * 156})`;
    return `<g transform="${place}"><text y="14" font-weight="bold">${LABELS[key]}</text>\n${bars.join('\n')}</g>`;
  });
  const frame =
    'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 790 320" font-family="sans-serif" font-size="13" fill="#1f2328"';
  return `<svg ${frame}><rect width="790" height="320" rx="6" fill="#fff"/>\n${panels.join('\n')}\n</svg>\n`;
}
