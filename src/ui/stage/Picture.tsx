import { useMemo, useState } from 'react';
import { counted } from '../../engine/limits.ts';
import type { Place, Scene } from '../../engine/simulation/types.ts';
import type { Box } from '../../engine/numerics/box.ts';
import { formulaOf } from '../../engine/settings/choices.ts';
import { SYSTEMS } from '../../engine/simulation/systems/index.ts';
import { Chart } from '../chart/Chart.tsx';
import { heatFigure } from '../chart/heatmaps.ts';
import { handColor, samplerStyle, useTheme } from '../chart/theme.ts';
import { useWebGlLosses } from '../chart/webgl.ts';
import { Panel } from '../kit/Panel.tsx';
import { Progress } from '../kit/Progress.tsx';
import { Segmented } from '../kit/Segmented.tsx';
import { AxesPicker, usableAxes } from './AxesPicker.tsx';
import { fieldFigure } from './fieldFigure.ts';
import { odeFigure, viewOf } from './odeFigure.ts';
import { PickForm } from './PickForm.tsx';
import type { PartProps } from './parts.ts';
import { describePick, placeNames } from './story.ts';
import { useFoundField } from './useFoundField.ts';

const ODE_EXPLANATION =
  'Each round scores a pool of candidate starts in the box and measures a short trajectory from the best; the fan shows where rival models said that it would lead.';
const FIELD_EXPLANATION =
  'The field u over position and time, or the score that the sampler gave each place, with a mark wherever its rate of change was read.';

const FOG_EXPLANATION =
  'The field in fog. A coarse first look shows through it faintly, and it clears where a patch of noisy values was read.';
const FOUND_EXPLANATION =
  'The true field, beside what the found equation makes of the same start. A chaotic field parts from any simulation in the end.';

/** The pictures on offer for a field. While the user is picking, none shows more than the learner has seen. */
function mapsOf(hasFog: boolean, isScored: boolean, picking: boolean) {
  const mayLift = !(hasFog && picking);
  return [
    { value: 'field', label: hasFog ? 'Fog' : 'Field' } as const,
    hasFog && mayLift && ({ value: 'clear', label: 'No fog' } as const),
    isScored && ({ value: 'score', label: 'Score map' } as const),
    mayLift && ({ value: 'found', label: 'Simulation' } as const),
  ].filter((map) => map !== false);
}

interface Props extends PartProps {
  title?: string;
  onPick?: (place: Place) => void;
}

/** Where the cursor starts in each range. Many systems rest at the middle, where a pick learns nothing. */
const CURSOR_START = 0.7;

export function boxOf(scene: Scene): Box {
  if (scene.kind === 'ode') return scene.box;
  return [scene.xs, scene.ts].map((values) => [values[0], values.at(-1)!]);
}

export function Picture(props: Props) {
  const { settings, backdrop, failure } = props.stage;
  const name = props.hideTruth ? 'Mystery system' : (SYSTEMS[settings.system]?.label ?? 'Your system');
  const title = props.title ?? name;
  if (backdrop) return <ScenePicture {...props} title={title} scene={backdrop} />;
  return (
    <Panel title={title} className="picture">
      {failure ? (
        <p className="muted">There is nothing to draw yet.</p>
      ) : (
        <Progress label="Simulating the system" value={0} max={1} />
      )}
    </Panel>
  );
}

function ScenePicture({
  stage,
  panels,
  onPanels,
  hideTruth,
  onPick,
  title,
  scene,
}: Props & { title: string; scene: Scene }) {
  const { settings, main, playback, round } = stage;
  const theme = useTheme();
  const color = stage.byHand ? handColor(theme) : samplerStyle(theme, settings.sampler).color;
  const names = placeNames(stage);
  const box = boxOf(scene);
  const picking = onPick !== undefined;
  useWebGlLosses();
  const axesKey = usableAxes(panels.axes, names.length, picking).join('');
  const axes = useMemo(() => [...axesKey].map(Number), [axesKey]);

  const [moved, setMoved] = useState<{ scene: Scene; place: Place }>();
  const cursor = useMemo(() => {
    if (!picking) return undefined;
    return moved?.scene === scene
      ? moved.place
      : boxOf(scene).map(([low, high]) => low + CURSOR_START * (high - low));
  }, [picking, moved, scene]);

  // Rounds that arrive beyond the one on show must not redraw the picture.
  const [shown, setShown] = useState(() => main.rounds.slice(0, playback.position));
  if (shown.at(-1) !== round) setShown(main.rounds.slice(0, playback.position));

  // The axes make room for the whole run, so that they hold still while it plays.
  const viewText = JSON.stringify(
    scene.kind === 'ode'
      ? viewOf(box, [
          ...(hideTruth ? [] : scene.path),
          ...main.rounds.flatMap(({ drawing }) => drawing?.measured ?? []),
        ])
      : [],
  );
  const view = useMemo(() => JSON.parse(viewText) as Box, [viewText]);

  const { sampler } = settings;
  // A sampler with no formula picks by chance, so its scores are only noise.
  const formula = formulaOf(settings);
  const isScored = formula !== undefined;
  const hasFog = settings.reads === 'field';
  const maps = mapsOf(hasFog, isScored, picking);
  const map = maps.some(({ value }) => value === panels.map) ? panels.map : 'field';
  const showScore = map === 'score';
  const inFog = hasFog && map !== 'clear';
  const found = useFoundField(stage, scene.kind === 'field' && map === 'found' ? scene : undefined);
  const beside = useMemo(() => found.heat && heatFigure(found.heat, theme), [found.heat, theme]);
  const figure = useMemo(
    () =>
      scene.kind === 'ode'
        ? odeFigure({ scene, rounds: shown, axes, view, color, theme, hideTruth, isScored, cursor })
        : fieldFigure({
            scene,
            rounds: shown,
            showScore,
            inFog,
            showSensors: sampler === 'sensor',
            color,
            theme,
            cursor,
          }),
    [scene, shown, axes, view, sampler, isScored, showScore, inFog, color, theme, hideTruth, cursor],
  );

  function pickAt({ x, y }: { x: number; y: number }) {
    const clicked = axes.length === 1 ? [y] : [x, y];
    const place = cursor!.map((value, i) => clicked[axes.indexOf(i)] ?? value);
    setMoved({ scene, place });
    onPick!(place);
  }

  const isOde = scene.kind === 'ode';
  const ramp = `linear-gradient(to right, ${theme[isOde ? 'markers' : 'sequential'].map(([, stop]) => stop).join()})`;
  return (
    <Chart
      title={title}
      className="picture"
      height="fill"
      explanation={
        isOde ? ODE_EXPLANATION : beside ? FOUND_EXPLANATION : hasFog ? FOG_EXPLANATION : FIELD_EXPLANATION
      }
      formula={formula}
      summary={
        round
          ? `${counted(round.points, 'point')} measured so far. ${describePick(stage, round)}`
          : 'Nothing is measured yet.'
      }
      table={() => ({
        columns: ['Round', ...names, 'Points so far'],
        rows: shown.flatMap(({ seeded, chosen, points }, i) =>
          (seeded ?? [chosen]).map((place) => [i + 1, ...place, points]),
        ),
      })}
      {...(beside ?? figure)}
      viewKey={`${settings.system} ${axesKey}`}
      onPick={onPick && pickAt}
      actions={
        isOde ? (
          <AxesPicker variables={names} axes={axes} flat={picking} onChange={(axes) => onPanels({ axes })} />
        ) : (
          !hideTruth && (
            <Segmented compact label="Map" value={map} options={maps} onChange={(map) => onPanels({ map })} />
          )
        )
      }
      legend={
        isOde
          ? [
              !hideTruth && { label: 'True system', shape: 'line', color: theme.dOptimal },
              { label: 'Found model', shape: 'line', color },
              { label: 'Picks', shape: 'diamond', color },
              { label: 'Measured', shape: 'dot', color: theme.ink },
              { label: 'Rivals’ forecasts', shape: 'line', color: theme.fan },
              !stage.byHand &&
                (isScored
                  ? { label: 'Pool score, low to high', shape: 'ramp', color: ramp }
                  : { label: 'Pool', shape: 'dot', color: theme.markers[1][1] }),
            ]
          : [
              !beside && !hasFog && { label: 'First readings', shape: 'dot', color: theme.ink },
              !beside && {
                label: hasFog ? 'Patches, by round' : 'Picks, by round',
                shape: hasFog ? 'line' : 'diamond',
                color,
              },
              showScore && {
                label: shown.length > 1 ? 'Score, low to high' : 'Scores begin in round 2',
                shape: 'ramp',
                color: ramp,
              },
            ]
      }
    >
      {beside && found.problem && <p className="muted small">{found.problem}</p>}
      {onPick && cursor && (
        <PickForm
          names={names}
          box={box}
          cursor={cursor}
          onMove={(place) => setMoved({ scene, place })}
          onPick={onPick}
        />
      )}
    </Chart>
  );
}
