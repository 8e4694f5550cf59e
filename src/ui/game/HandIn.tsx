import { useState } from 'react';
import { handInLink } from '../../engine/classroom/handIn.ts';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { TextField } from '../kit/TextField.tsx';
import { CopyBox } from '../share/CopyBox.tsx';

/** Gives the link that the class board reads. It stands in the game, since an embedded one has no Share. */
export function HandIn({ game }: { game: Link }) {
  const [isOpen, setOpen] = useState(false);
  const [name, setName] = useState('');
  const player = name.trim();
  return (
    <>
      <Button variant="primary" icon="share" onClick={() => setOpen(true)}>
        Hand in
      </Button>
      {isOpen && (
        <Dialog title="Hand in your game" onClose={() => setOpen(false)}>
          <TextField label="Your name" maxLength={60} value={name} onChange={setName} />
          {player ? (
            <CopyBox label="Link" text={new URL(encodeLink(handInLink(game, player)), location.href).href}>
              Send this link to your teacher. It holds your name and your picks, and nothing is sent until you
              do.
            </CopyBox>
          ) : (
            <p className="muted">Type your name to get the link that your teacher needs.</p>
          )}
        </Dialog>
      )}
    </>
  );
}
