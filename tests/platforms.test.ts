import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const manifest = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

it('asks for the Node versions that the build needs', () => {
  const { engines, devEngines } = manifest('.');
  const needed = manifest('node_modules/vite').engines.node;
  expect([engines.node, devEngines.runtime.version]).toEqual([needed, needed]);
});

it.each([
  ['regex lookbehind', '.js', /\(\?<[=!]/],
  ['class static blocks', '.js', /\bstatic\s*\{/],
  ['colour mixing', '.css', /color-mix\(/],
  ['range media queries', '.css', /@media[^{]*[<>]/],
])('the built site, dependencies included, has no %s, which Safari 16.0 lacks', (_, ending, syntax) => {
  const files = readdirSync('dist/assets').filter((name) => name.endsWith(ending));
  expect(files).not.toEqual([]);
  expect(files.filter((name) => syntax.test(readFileSync(`dist/assets/${name}`, 'utf8')))).toEqual([]);
});
