const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

const VIEWS = '(explore|compare|recording|data|lessons|game|board)';

/** The engine's layers, lowest first. Each may import only from those before it. */
const LAYERS = [
  'numerics',
  '(byName|errors|limits|words|validate)\\.ts',
  ...`expression law dataset io prior likelihood posterior search verdict portrait eSindy frankWolfe design learner
      report fit templates predict systems settings stored link lab study savedWork classroom`.split(/\s+/),
  '(checked|tableFits|index)\\.ts',
];
const within = (layers) => `^src/engine/(${layers.join('|')})(/|$)`;

module.exports = {
  forbidden: [
    forbid('no-cycles', 'Imports run one way.', {}, { circular: true }),
    ...LAYERS.map((layer, n) =>
      forbid(
        'layers',
        'A folder of the engine imports only from the layers below it.',
        { path: within([layer]) },
        { path: '^src/engine', pathNot: within(LAYERS.slice(0, n + 1)) },
      ),
    ),
    forbid(
      'every-folder-has-a-layer',
      'Add it to LAYERS.',
      { path: '^src/engine', pathNot: within(LAYERS) },
      {},
    ),
    forbid('resolvable', 'Every import must exist.', {}, { couldNotResolve: true, pathNot: '^virtual:' }),
    forbid(
      'engine-is-pure',
      'The engine knows nothing of the page or the command line.',
      { path: '^src/engine' },
      { path: '^src/(?!engine)|^node_modules/(react|zustand|comlink|plotly|commander)' },
    ),
    forbid(
      'node-only-in-cli',
      'Everything else runs in a browser.',
      { pathNot: '^src/cli' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'learner-never-sees-the-truth',
      'Nothing that prepares, fits, judges or samples may reach a system, a lab or the scoring, even indirectly.',
      {
        path: '^src/engine/(law|dataset|prior|likelihood|posterior|search|verdict|portrait|eSindy|frankWolfe|design|learner|fit|predict)/|^src/engine/lab/.*/learner\\.ts$',
      },
      {
        path: ['^src/engine/systems/', '^src/engine/lab.*/(lab|score|lawScore|report|experiment|run)\\.ts'],
        reachable: true,
      },
    ),
    forbid(
      'cli-uses-the-engine',
      'The command line has no page.',
      { path: '^src/cli' },
      { path: '^src/(ui|state|worker)' },
    ),
    forbid(
      'workers-have-no-page',
      'A worker computes and nothing else.',
      { path: '^src/worker' },
      { path: '^src/(ui|state|cli)' },
    ),
    forbid(
      'state-knows-no-views',
      'Views read the stores, not the reverse.',
      { path: '^src/state' },
      { path: '^src/(ui|cli)' },
    ),
    forbid(
      'views-stand-apart',
      'What two views share, stylesheets too, belongs below both.',
      { path: `^src/ui/${VIEWS}/` },
      { path: `^src/ui/(${VIEWS}|shell)/`, pathNot: '^src/ui/$1/' },
    ),
    forbid(
      'shared-parts-know-no-views',
      'Only the shell opens a view.',
      { path: '^src/ui/', pathNot: `^src/ui/${VIEWS}/|^src/ui/shell/views\\.ts$` },
      { path: `^src/ui/${VIEWS}/` },
    ),
    forbid(
      'published-code-has-its-dependencies',
      'The library and the command line run without the development packages.',
      { path: '^src/(engine|cli)' },
      { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'default', 'types'],
    },
  },
};
