import { useState } from 'react';
import { create } from 'zustand';
import { handInLink } from '../../engine/classroom/handIn.ts';
import type { Link } from '../../engine/link/types.ts';
import { addressOf } from '../../state/address.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog, focusOnOpen } from '../kit/Dialog.tsx';
import { TextField } from '../kit/TextField.tsx';
import { CopyBox } from '../share/CopyBox.tsx';

/** Typed once for all of a student's games. */
const useName = create(() => '');

/** Gives the link that the class board reads. It stands in the game, since an embedded one has no Share. */
export function HandIn({ game }: { game: Link }) {
  const [isOpen, setOpen] = useState(false);
  const name = useName();
  const player = name.trim();
  return (
    <>
      <Button variant="primary" icon="share" onClick={() => setOpen(true)}>
        Hand in
      </Button>
      {isOpen && (
        <Dialog title="Hand in your game" onClose={() => setOpen(false)}>
          <TextField
            label="Your name"
            maxLength={60}
            ref={focusOnOpen}
            value={name}
            onChange={(next) => useName.setState(next, true)}
          />
          {player ? (
            <CopyBox label="Link" text={addressOf(handInLink(game, player))}>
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
