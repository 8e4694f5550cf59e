import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { wholeFrom } from '../../engine/settings/values.ts';
import { printJson, printLines } from '../output.ts';
import { checkedOption } from '../settingOptions.ts';

const SITE = join(createRequire(import.meta.url).resolve('sindy-playground/package.json'), '../dist');

// Other tools use this port too, but a browser keeps users' work by port, so it cannot change. There the
// site has a path of its own, and so its service worker answers for nothing else.
const DEFAULT_PORT = 4173;
const OWN_PATH = '/sindy/';

interface ServeOptions {
  port?: number;
  open?: boolean;
  json?: boolean;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('Serve the playground on localhost.')
    .argument('[command]')
    .usage('[options]')
    .addOption(
      checkedOption(
        '--port <number>',
        `The port. The default is ${DEFAULT_PORT}, or a free one if that is taken.`,
        wholeFrom(0, 65_535),
      ),
    )
    .option('--open', 'Open it in the browser.')
    .option('--json', 'Print the address as JSON.')
    .action(async (stray: string | undefined, options: ServeOptions) => {
      // As the default command, this is also where a mistyped command arrives.
      if (stray !== undefined) {
        const names = program.commands.map((command) => command.name()).join(', ');
        throw new InputError(`"${stray}" is not a command. Use one of ${names}.`);
      }
      await serve(options);
    });
}

async function serve({ port, open, json }: ServeOptions): Promise<void> {
  if (!existsSync(SITE)) throw new InputError('The site has not been built. Run "npm run build" first.');
  const { siteHandler } = await import('../site.ts');
  const server = createServer();
  const listen = (on: number) => once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0);
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
    throw new InputError(`Port ${port} ${cause}. Choose another with --port.`);
  });

  const opened = (server.address() as AddressInfo).port;
  const base = opened === DEFAULT_PORT ? OWN_PATH : '/';
  server.on('request', siteHandler(SITE, base));
  const url = `http://localhost:${opened}${base}`;
  if (json) printJson({ url });
  else printLines([`SINDy Playground is at ${url} (Ctrl+C stops it)`]);
  if (open) await (await import('open')).default(url);
}
