import type { Remark } from '../../engine/classroom/handIn.ts';

interface Props {
  title: string;
  remarks: Remark[];
  anonymous: boolean;
}

/** A message about a damaged link may quote it, name and all. */
const unquoted = (text: string) => text.replace(/".*"/, '"…"');

export function Remarks({ title, remarks, anonymous }: Props) {
  if (remarks.length === 0) return null;
  return (
    <div className="remarks">
      <h3>
        {title}: {remarks.length}
      </h3>
      <ul aria-label={title} tabIndex={0}>
        {remarks
          .toSorted((a, b) => a.line - b.line)
          .map(({ line, player, text }, i) => (
            <li key={i}>
              <b>
                Line {line}
                {player && !anonymous && (
                  <>
                    , <bdi>{player}</bdi>
                  </>
                )}
                .
              </b>{' '}
              {anonymous ? unquoted(text) : text}
            </li>
          ))}
      </ul>
    </div>
  );
}
