import { useState } from 'react';
import { encodeLink } from '../../engine/link/codec.ts';
import { useLink } from '../../state/link.ts';
import { useShareContribution } from '../../state/share.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const current = useLink((state) => state.link);
  const { link: contributed, Step } = useShareContribution();
  const link = { ...current, ...contributed?.() };
  const address = new URL(encodeLink(link), location.href).href;
  const [copy, setCopy] = useState<{ address: string; done: boolean }>();

  async function copyAddress() {
    try {
      await navigator.clipboard.writeText(address);
      setCopy({ address, done: true });
    } catch {
      setCopy({ address, done: false });
    }
  }

  return (
    <Dialog title="Share" onClose={onClose}>
      <p className="muted">
        This link opens what you see{link.round && `, at round ${link.round}`}, in any browser. It holds
        everything itself, and nothing is uploaded.
      </p>
      {Step && <Step />}
      <textarea
        className="input"
        aria-label="Link"
        rows={3}
        readOnly
        value={address}
        onFocus={({ target }) => target.select()}
      />
      <div className="row">
        <Button variant="primary" icon="copy" onClick={copyAddress}>
          Copy link
        </Button>
        <span className="muted small" role="status">
          {copy?.address === address &&
            (copy.done ? 'Copied.' : 'The browser would not copy it. Select the link and copy it.')}
        </span>
      </div>
    </Dialog>
  );
}
