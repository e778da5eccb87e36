import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *(`{3,})[^]*?^ *\1$/gm, '');

function anchorsOf(page) {
  const slugger = new Slugger();
  return Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, title]) => slugger.slug(title));
}

test('each link in the manual leads to a file, and to a heading in it', () => {
  const pages = globSync(['*.md', 'docs/*.md', 'packages/*/README.md', 'test/{soak,explore/*}/README.md']);
  const links = pages.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    ),
  ).toEqual([]);
});
