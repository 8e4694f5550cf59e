import { encodeLink } from '../../engine/link/codec.ts';
import { resolveSettings } from '../../engine/settings/resolve.ts';
import { SETTING_NAMES } from '../../engine/settings/schema.ts';
import { useControl } from '../../state/link.ts';
import { Button } from '../kit/Button.tsx';
import { formatPercent } from '../../engine/report/percent.ts';
import { Icon } from '../kit/Icon.tsx';
import { Advanced } from '../settings/Advanced.tsx';
import { Setting } from '../settings/Setting.tsx';
import { SystemPicker } from '../settings/SystemPicker.tsx';
import type { SettingsForm } from '../settings/useSettingsForm.ts';
import { OPENING_LINK, OPENING_SUCCESS_SHARE } from '../../state/opening.ts';

const OPENING = resolveSettings(OPENING_LINK.settings);

export function Controls({ form }: { form: SettingsForm }) {
  const { settings, change } = form;
  const seed = useControl('seed');
  const nav = useControl('nav');
  const isOpening = SETTING_NAMES.every(
    (name) => JSON.stringify(settings[name]) === JSON.stringify(OPENING[name]),
  );
  return (
    <>
      <SystemPicker form={form} />
      <Setting form={form} name="method" />
      <Setting form={form} name="sampler" />
      <Setting form={form} name="noise" />
      <Setting form={form} name="pool" />
      {!seed.hidden && (
        <div className="seed">
          <Setting form={form} name="seed" />
          <Button
            icon="dice"
            iconOnly
            disabled={seed.locked}
            onClick={() => change({ seed: (settings.seed + 1) % 2 ** 32 })}
          >
            Try the next seed
          </Button>
        </div>
      )}
      {isOpening && (
        <p className="footnote">
          Chosen because the paper’s loop succeeds on it, as on about {formatPercent(OPENING_SUCCESS_SHARE)}{' '}
          of seeds.
        </p>
      )}
      <Advanced form={form} />
      {!nav.hidden && (
        <a className="game-link" href={encodeLink({ view: 'game', settings: {} })}>
          <Icon name="target" />
          Can you beat the algorithm?
        </a>
      )}
    </>
  );
}
