import { placeOf, type Remark } from '../../engine/classroom/handIn.ts';

interface Props {
  title: string;
  remarks: Remark[];
  anonymous: boolean;
}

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
          .map(({ player, text, ...source }, i) => (
            <li key={i}>
              <b>
                {placeOf(source)}
                {player && !anonymous && (
                  <>
                    , <bdi>{player}</bdi>
                  </>
                )}
                .
              </b>{' '}
              {text}
            </li>
          ))}
      </ul>
    </div>
  );
}
