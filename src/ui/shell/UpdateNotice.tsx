import { applyUpdate, useOffline } from '../../state/offline.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';

export function UpdateNotice() {
  const { update } = useOffline();
  if (!update) return null;
  const actions = (
    <div className="row">
      <Button onClick={applyUpdate}>Update</Button>
      <Button variant="quiet" onClick={() => useOffline.setState({ update: undefined })}>
        Later
      </Button>
    </div>
  );
  return (
    <Notice action={actions}>
      {update === 'blocked'
        ? 'The playground is open in another tab, which the update would interrupt. Close that tab first.'
        : 'A new version is ready. It starts when you next open the playground, or now if you update.'}
    </Notice>
  );
}
