import { evenTimes, integrate } from '../../engine/numerics/ode.ts';
import type { SystemPreset } from '../../engine/simulation/systems/types.ts';
import { parseSystem } from '../../engine/simulation/systems/typed.ts';

const [WIDTH, HEIGHT] = [60, 36];

type Curve = [x: number, y: number][];

/** A few trajectories of an ODE, or a field's first profile steepening as it is carried along. */
function curvesOf(preset: SystemPreset): Curve[] {
  if (preset.kind === 'field') {
    const xs = Array.from({ length: 60 }, (_, i) => preset.left + (preset.length * i) / 59);
    const isChaotic = preset.linear.length > 3;
    return [0, 1, 2, 3].map((k) =>
      xs.map((x) =>
        isChaotic
          ? [x, preset.start(x + 3 * k) + 1.2 * k]
          : [x + 0.7 * k * preset.start(x), preset.start(x) * (1 - 0.1 * k)],
      ),
    );
  }
  const { field } = parseSystem(preset.equations);
  const size = preset.box.length;
  const [shares, points] =
    size === 1 ? [[0.01, 0.1, 0.3, 0.9], 50] : size === 2 ? [[0.8, 0.55], 200] : [[0.8, 0.3], 600];
  return shares.map((share) => {
    const start = preset.box.map(([low, high], i) => low + (high - low) * share * (1 - 0.09 * i));
    const { states } = integrate(field, start, evenTimes(points, preset.dt / 2), { tolerance: 1e-4 });
    return Array.from({ length: states.length / size }, (_, i) => [
      size === 1 ? i : states[i * size],
      states[i * size + size - 1],
    ]);
  });
}

function pathOf(curves: Curve[]): string {
  const [x, y] = [0, 1].map((axis) => {
    const values = curves.flat().map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value: number) => (value - low) / (high - low);
  });
  const place = (point: Curve[0]) =>
    `${(WIDTH * x(point[0])).toFixed(1)} ${(HEIGHT * (1 - y(point[1]))).toFixed(1)}`;
  return curves.map((curve) => `M${curve.map(place).join(' ')}`).join('');
}

const paths = new Map<SystemPreset, string>();

function cachedPath(preset: SystemPreset): string {
  if (!paths.has(preset)) paths.set(preset, pathOf(curvesOf(preset)));
  return paths.get(preset)!;
}

export function SystemPicture({ preset }: { preset: SystemPreset }) {
  return (
    <svg className="system-picture" viewBox={`-1 -1 ${WIDTH + 2} ${HEIGHT + 2}`} aria-hidden="true">
      <path d={cachedPath(preset)} />
    </svg>
  );
}
