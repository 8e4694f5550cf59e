import './share.css';
import { type ReactNode, useState } from 'react';
import { Button } from '../kit/Button.tsx';

interface Props {
  label: string;
  text: string;
  /** What the text is for. */
  children: ReactNode;
}

export function CopyBox({ label, text, children }: Props) {
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: 'Copied.' });
    } catch {
      setOutcome({ text, message: 'The browser would not copy it. Select the text and copy it.' });
    }
  }

  return (
    <div className="stack">
      <p className="muted">{children}</p>
      <textarea
        className="input share-text"
        aria-label={label}
        rows={3}
        readOnly
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <div className="row">
        <Button variant="primary" icon="copy" onClick={copy}>
          Copy {label.toLowerCase()}
        </Button>
        <span className="muted small" role="status">
          {outcome?.text === text && outcome.message}
        </span>
      </div>
    </div>
  );
}
