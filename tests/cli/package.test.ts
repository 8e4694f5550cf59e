import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { writeXlsx } from 'hucre/xlsx';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { refusal } from './sindy.ts';

// The packed files, unpacked outside the checkout, beside the declared dependencies and no others.
describe('the packed package', () => {
  const project = mkdtempSync(join(tmpdir(), 'sindy-package-'));
  const installed = join(project, 'node_modules', 'sindy-playground');
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const bin = join(installed, manifest.bin.sindy);
  const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

  beforeAll(() => {
    const packed = execSync(`npm pack --ignore-scripts --silent --pack-destination "${project}"`, {
      encoding: 'utf8',
    });
    mkdirSync(installed, { recursive: true });
    execSync(`tar -xzf ${packed.trim().split('\n').at(-1)} -C "${installed}" --strip-components 1`, {
      cwd: project,
    });
    for (const name of Object.keys(manifest.dependencies)) {
      mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true });
      symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name), 'junction');
    }
  });
  afterAll(() => rmSync(project, { recursive: true }));

  it('finds Lorenz', () => {
    const { model } = JSON.parse(node(bin, 'run', '--json').stdout).rounds.at(-1);
    expect(Object.values(model).map(Object.keys)).toEqual([
      ['x', 'y'],
      ['x', 'y', 'x*z'],
      ['z', 'x*y'],
    ]);
  });

  it('reads a workbook from standard input', async () => {
    const rows = Array.from({ length: 20 }, (_, t) => [t, Math.exp(-t / 4)]);
    const input = await writeXlsx({ sheets: [{ name: 'Data', rows: [['t', 'x'], ...rows] }] });
    const { stdout } = spawnSync(process.execPath, [bin, 'fit', '-', '--degree', '1'], { input });
    expect(String(stdout)).toMatch(/x' = -0\.250* x\n/);
  });

  it('serves the app, and refuses a port that is taken', async () => {
    const server = spawn(process.execPath, [bin, '--port', '0', '--json']);
    try {
      const { url } = JSON.parse(String(await once(server.stdout, 'data')));
      const page = await (await fetch(url)).text();
      const script = await fetch(new URL(page.match(/<script[^>]* src="([^"]+)"/)[1], url));
      expect(script.headers.get('content-type')).toMatch(/javascript/);
      expect(await refusal('serve', '--port', new URL(url).port)).toMatch(/in use/);
    } finally {
      server.kill();
    }
  });

  it('exports the engine, with types', () => {
    const source = `import { run } from 'sindy-playground';
      const points: number = run({ budget: 20 }).rounds[0].points;
      // @ts-expect-error A budget is a number.
      export const wrong = () => run({ budget: 'many' });
      console.log(String(points));`;
    writeFileSync(join(project, 'use.mts'), source);
    const compiled = node(
      resolve('node_modules/typescript/bin/tsc'),
      '--strict',
      '--skipDefaultLibCheck',
      '--module',
      'nodenext',
      'use.mts',
    );
    expect(compiled.stdout).toBe('');
    expect(node('use.mjs').stdout).toBe('10\n');
  });
});
