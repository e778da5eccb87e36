import { join } from 'node:path';
import { defineController, kinds, requeueAfter } from '@belay/runtime';
import type { Context, Controller, ControllerOptions, Kind, KubeObject } from '@belay/runtime';
import type { Content } from './claims.ts';
import { download, type DownloadSettings } from './download.ts';
import type { Folder } from './folder.ts';
import { pauseMs } from './http.ts';
import type { Problem, Report } from './report.ts';
import { RESERVED } from './state.ts';

type Resource = 'configmap' | 'secret';

export interface Selection {
  readonly resources: readonly Resource[];
  /** Empty for the Pod's own. */
  readonly namespaces: readonly string[];
  readonly labelSelector?: string;
  /** If there are any, these are the objects, whatever their labels. */
  readonly names: readonly { namespace: string | undefined; resource: Resource | undefined; name: string }[];
}

export interface CopySettings {
  readonly selection: Selection;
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

/** One controller for each kind, or for each name, since a field selector can hold only one. */
export function copyControllers(settings: CopySettings, folder: Folder, report: Report): Controller[] {
  const { resources, namespaces, labelSelector, names } = settings.selection;
  const namespace = namespaces.length > 0 ? namespaces : undefined;
  return resources.flatMap((resource) => {
    const copy = (where: Where) => copyController(resource, where, settings, folder, report);
    if (names.length === 0) return [copy({ name: `config-sync-${resource}`, namespace, labelSelector })];
    return names
      .filter((each) => (each.resource ?? resource) === resource)
      .map((each, i) =>
        copy({
          name: `config-sync-${resource}-${i + 1}`,
          namespace: each.namespace ?? namespace,
          fieldSelector: `metadata.name=${each.name}`,
        }),
      );
  });
}

type Where = Pick<ControllerOptions, 'name' | 'namespace' | 'labelSelector' | 'fieldSelector'>;

function copyController(
  resource: Resource,
  where: Where,
  settings: CopySettings,
  folder: Folder,
  report: Report,
) {
  const idOf = ({ metadata }: KubeObject) => `${resource}/${metadata.namespace}/${metadata.name}`;
  /** The newest uid that the watch has delivered for each name. */
  const newest = new Map<string, string>();
  /** Runs in a row that left something to try again. */
  const setbacks = new Map<string, number>();

  return defineController({
    ...where,
    for: KINDS[resource],
    // Runs mostly wait, for a download or for the folder's next round.
    concurrency: 64,
    backoff: { baseMs: 100, maxMs: 10_000 },
    filter(object) {
      newest.set(idOf(object), object.metadata.uid);
      return true;
    },

    async reconcile({ object }, ctx) {
      const id = idOf(object);
      const { files, problems } = await filesOf(object, id, ctx);
      report.problems(id, problems);
      const placed = await folder.put(id, { id, created: object.metadata.creationTimestamp, files });
      if (placed && problems.length === 0) {
        setbacks.delete(id);
        return settings.recheckSettled ? requeueAfter(settings.recheckMs) : undefined;
      }
      // A requeue, unlike a failure, lets the first pass end.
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
      await folder.put(id, undefined);
    },
  });

  async function filesOf(object: KubeObject<Data>, id: string, ctx: Context) {
    const { namespace, name, annotations } = object.metadata;
    const files = new Map<string, Content>();
    const problems: Problem[] = [];
    const refuse = (what: string, why: string) =>
      problems.push({ reason: 'refused', message: `Refused ${what}: ${why}.` });

    await folder.open();
    const directory = await folder
      .locate(annotations?.[settings.folderAnnotation]?.trim() ?? '')
      .catch((error: Error) => void refuse(`the folder of ${id}`, error.message));
    if (!directory) return { files, problems };

    const prefix = settings.uniqueNames ? `namespace_${namespace}.${resource}_${name}.` : '';
    const downloads: Promise<unknown>[] = [];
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
        files.set(path, folder.claims.get(id)?.files.get(path));
        downloads.push(
          download(content().toString(), settings.download, ctx.signal).then(
            (body) => files.set(path, () => body),
            ({ message }: Error) =>
              problems.push({
                reason: 'download',
                message: `Cannot download the key ${key} of ${id}: ${message}.`,
              }),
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
