import { useEffect, useRef, useState } from 'react';

const PAUSE_MS = 2500;

/** Tells a screen reader the latest text, no faster than it can be spoken. */
export function Announcer({ text }: { text: string }) {
  const [spoken, setSpoken] = useState('');
  const spokenAt = useRef(0);
  useEffect(() => {
    const timer = setTimeout(
      () => {
        spokenAt.current = Date.now();
        setSpoken(text);
      },
      spokenAt.current + PAUSE_MS - Date.now(),
    );
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div className="sr-only" role="status">
      {spoken}
    </div>
  );
}
