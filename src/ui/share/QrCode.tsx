import { encode } from 'uqr';
import { formatCount } from '../../engine/words.ts';
import { Notice } from '../kit/Notice.tsx';

/** The most bytes that any QR code holds. An address is ASCII, so that is its length too. */
const CAPACITY = 2953;

/** Past this, the squares get too small to scan from across a room. */
const COMFORTABLE = 500;

export function QrCode({ address }: { address: string }) {
  if (address.length > CAPACITY) {
    return (
      <Notice tone="warn">
        This link has {formatCount(address.length)} characters, and a QR code holds at most{' '}
        {formatCount(CAPACITY)}. Tables, long equations and many picks make a link long. Send the link itself
        instead.
      </Notice>
    );
  }
  const { data, size } = encode(address, { border: 4, boostEcc: true });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <div className="stack">
      <svg className="qr" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
        <path d={squares.join('')} />
      </svg>
      {address.length > COMFORTABLE && (
        <p className="muted small">This is a long link, so phones must come close to read its code.</p>
      )}
    </div>
  );
}
