// Times the built library and site, and prints each figure beside its target.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { Argument, Command } from 'commander';
import { board } from './speed/board.ts';
import { field } from './speed/field.ts';
import { type Context, type Figure, ms, type Part } from './speed/figure.ts';
import { heap } from './speed/heap.ts';
import { interfaces } from './speed/interfaces.ts';
import { page } from './speed/page.ts';
import { type PeerResult, runPeer } from './speed/peer.ts';
import { readings } from './speed/readings.ts';
import { ks, limits, lorenz, pool, recording, ring } from './speed/runs.ts';
import { sliders } from './speed/sliders.ts';
import { steering } from './speed/steering.ts';
import { memory, workers } from './speed/studies.ts';
import { automatic, first, fit, flows, influenza, silverbox, table } from './speed/tables.ts';

const PARTS: Record<string, Part> = {
  lorenz,
  ring,
  limits,
  ks,
  pool,
  recording,
  automatic,
  first,
  flows,
  influenza,
  silverbox,
  fit,
  table,
  readings,
  field,
  workers,
  memory,
  interfaces,
  page,
  steering,
  sliders,
  board,
  heap,
};

const program = new Command('npm run bench --')
  .description('Measure speed and memory. It exits with status 1 if a target is missed.')
  .addArgument(new Argument('[parts...]', 'The default is all of them.').choices(Object.keys(PARTS)))
  .option('--python <path>', 'An interpreter that has PySINDy.')
  .option(
    '--peer <path>',
    'Another script than pysindy_loop.py, which takes --repeats and prints JSON with msPerRun.',
  )
  .option(
    '--data <folder>',
    'A folder with the files that bench/data/README.md lists, for flows, silverbox and interfaces.',
  )
  .option('--quick', 'Run a few repeats, only to see that the benchmark works.')
  .parse();
const {
  python,
  peer: script,
  quick,
  data,
} = program.opts<{ python?: string; peer?: string; quick?: boolean; data?: string }>();
if (script && !python) program.error('error: --peer needs --python.', { exitCode: 2 });

let peer: PeerResult | undefined;
const context: Context = {
  data,
  repeats: (count) => (quick ? Math.ceil(count / 50) : count),
  peerMs() {
    if (python && !peer) {
      peer = runPeer(python, context.repeats(10), script);
      print({ name: `PySINDy ${peer.pysindy}, Lorenz, 100 points, one thread`, measured: ms(peer.msPerRun) });
    }
    return peer?.msPerRun;
  },
};

function print({ name, measured, target = '', met }: Figure): void {
  const verdict = met === undefined ? (target ? 'needs --python' : '') : met ? 'met' : 'MISSED';
  console.log(`${name.padEnd(74)} ${measured.padEnd(30)} ${target.padEnd(27)} ${verdict}`.trimEnd());
  if (met === false && !quick) process.exitCode = 1;
}

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`,
);
if (quick) console.log('Quick mode: these figures rest on too few repeats to judge by.');
for (const name of program.args.length > 0 ? program.args : Object.keys(PARTS)) {
  (await PARTS[name](context)).forEach(print);
}
