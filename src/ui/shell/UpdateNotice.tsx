import { applyUpdate, useUpdate } from '../../state/offline.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';

export function UpdateNotice() {
  const { status } = useUpdate();
  if (!status) return null;
  const actions = (
    <div className="row">
      <Button onClick={applyUpdate}>Update</Button>
      <Button variant="quiet" onClick={() => useUpdate.setState({ status: undefined })}>
        Later
      </Button>
    </div>
  );
  return (
    <Notice action={actions}>
      {status === 'blocked'
        ? 'The playground is open in another tab, which the update would interrupt. Close that tab first.'
        : 'A new version is ready. It starts when you next open the playground, or now if you update.'}
    </Notice>
  );
}
