import { basename, join } from 'node:path';
import { defineController, kinds, requeueAfter } from '@belay/runtime';
import type { Context, Controller, Kind, KubeObject } from '@belay/runtime';
import type { Content } from './claims.ts';
import { download, Refusal, type DownloadSettings } from './download.ts';
import { DISK_RETRY_MS, type Folder } from './folder.ts';
import { pauseMs } from './http.ts';
import { Logins } from './logins.ts';
import type { Problem, Report } from './report.ts';
import type { Resource, Selection } from './selection.ts';
import { RESERVED } from './state.ts';

export interface CopySettings {
  readonly selections: readonly Selection[];
  readonly folderAnnotation: string;
  readonly uniqueNames: boolean;
  readonly download: DownloadSettings;
  /** How often files are compared with the disk, and downloaded, again. */
  readonly recheckMs: number;
  /** Whether that goes for objects with nothing wrong, too. */
  readonly recheckSettled: boolean;
}

interface Data {
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
}

const KINDS: Record<Resource, Kind<Data, unknown>> = { configmap: kinds.ConfigMap, secret: kinds.Secret };

/** One controller for each selection. They share the folder, which settles their clashes. */
export function copyControllers(settings: CopySettings, folder: Folder, report: Report): Controller[] {
  const logins = new Logins(settings.download);
  return [...Map.groupBy(settings.selections, ({ resource }) => resource)].flatMap(([resource, selections]) =>
    selections.map((selection, i) =>
      copyController(`config-sync-${resource}${i ? `-${i + 1}` : ''}`, selection, settings, {
        folder,
        report,
        logins,
      }),
    ),
  );
}

function copyController(
  controller: string,
  selection: Selection,
  settings: CopySettings,
  { folder, report, logins }: { folder: Folder; report: Report; logins: Logins },
) {
  const { resource } = selection;
  const idOf = ({ metadata }: KubeObject) => `${resource}/${metadata.namespace}/${metadata.name}`;
  /** The newest uid that the watch has delivered for each name. */
  const newest = new Map<string, string>();
  /** Reconciles in a row that left something to try again. */
  const setbacks = new Map<string, number>();

  return defineController({
    name: controller,
    for: KINDS[resource],
    namespace: selection.namespace,
    labelSelector: selection.labelSelector,
    fieldSelector: selection.name && `metadata.name=${selection.name}`,
    // Reconciles mostly wait, for a download or for the folder's next round.
    concurrency: 64,
    filter(object) {
      newest.set(idOf(object), object.metadata.uid);
      return true;
    },

    async reconcile({ object }, ctx) {
      const id = idOf(object);
      const { files, problems } = await filesOf(object, id, ctx);
      report.problems(id, problems);
      const { uid, creationTimestamp: created } = object.metadata;
      const failures = await folder.put(id, { id, created, uid, files });
      if (problems.length + failures.length === 0) {
        setbacks.delete(id);
        return settings.recheckSettled ? requeueAfter(settings.recheckMs) : undefined;
      }
      if (failures.length === 0 && problems.every(({ lasting }) => lasting))
        return requeueAfter(settings.recheckMs);
      // A requeue, unlike a failure, lets the first pass end, and the pruning after it may be what frees the disk.
      setbacks.set(id, (setbacks.get(id) ?? 0) + 1);
      return requeueAfter(Math.min(pauseMs(settings.download, setbacks.get(id)!), settings.recheckMs));
    },

    async removed(object) {
      const id = idOf(object);
      setbacks.delete(id);
      // A successor is next in line, and replaces the files without their ever being absent.
      if (newest.has(id) && newest.get(id) !== object.metadata.uid) return;
      newest.delete(id);
      report.problems(id, []);
      const failures = await folder.put(id, undefined);
      return failures.some(({ reason }) => reason === 'disk') ? requeueAfter(DISK_RETRY_MS) : undefined;
    },
  });

  async function filesOf(object: KubeObject<Data>, id: string, ctx: Context) {
    const { namespace, name, uid, annotations } = object.metadata;
    const files = new Map<string, Content>();
    const problems: Problem[] = [];
    const refuse = (what: string, why: string) =>
      problems.push({ reason: 'refused', message: `Refused ${what}: ${why}.` });

    const { directory, refusal } = await folder.locate(
      annotations?.[settings.folderAnnotation]?.trim() ?? '',
    );
    if (refusal !== undefined) {
      refuse(`the folder of ${id}`, refusal);
      return { files, problems };
    }

    const prefix = settings.uniqueNames ? `namespace_${namespace}.${resource}_${name}.` : '';
    const downloads: Promise<unknown>[] = [];
    const claim = folder.claims.get(id);
    const earlier = claim && (claim.uid ?? uid) === uid ? claim.files : new Map<string, Content>();
    for (const [key, content] of entriesOf(resource, object)) {
      const file = prefix + key.replace(/\.url$/, '');
      const path = join(directory, file);
      if (file === '' || file.startsWith(RESERVED))
        refuse(`the key ${key} of ${id}`, 'no file may have that name');
      else if (files.has(path))
        refuse(`the key ${key} of ${id}`, `another of its keys is also saved as ${file}`);
      else if (!key.endsWith('.url')) files.set(path, content);
      else {
        // The last good content, unless the download does better.
        files.set(path, earlier.get(path));
        downloads.push(
          download(content().toString(), settings.download, logins, ctx.signal).then(
            (body) => files.set(path, () => body),
            (error: Error) => {
              // If the folder has changed, the last good content is still in the old one.
              for (const [old, kept] of earlier) if (basename(old) === file) files.set(old, kept);
              problems.push({
                reason: 'download',
                message: `Cannot download the key ${key} of ${id}: ${error.message}.`,
                lasting: error instanceof Refusal,
              });
            },
          ),
        );
      }
    }
    await Promise.all(downloads);
    ctx.signal.throwIfAborted();
    return { files, problems };
  }
}

/** Sorted, so that `a` comes before `a.url`. */
function entriesOf(resource: Resource, { data, binaryData }: KubeObject<Data>): [string, () => Buffer][] {
  const decode = (values: Readonly<Record<string, string>> | undefined, encoding: BufferEncoding) =>
    Object.entries(values ?? {}).map(([key, value]): [string, () => Buffer] => [
      key,
      () => Buffer.from(value, encoding),
    ]);
  const entries = [
    ...decode(data, resource === 'secret' ? 'base64' : 'utf8'),
    ...decode(binaryData, 'base64'),
  ];
  return entries.sort(([a], [b]) => (a < b ? -1 : 1));
}
