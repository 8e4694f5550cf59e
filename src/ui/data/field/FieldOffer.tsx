import { likelyPositions } from '../../../engine/io/fields/index.ts';
import type { TableReport } from '../../../engine/io/tables/types.ts';
import { listedNames } from '../../../engine/words.ts';
import { changeReading, useIsLocked } from '../../../state/dataWork.ts';
import { Button } from '../../kit/Button.tsx';
import { Notice } from '../../kit/Notice.tsx';

/** Only the user knows whether a table's runs are the places of one field. */
export function FieldOffer({ reports }: { reports: TableReport[] }) {
  const space = likelyPositions(reports);
  if (useIsLocked() || space.length === 0) return null;
  const action = (
    <Button variant="primary" onClick={() => changeReading({ space, run: undefined })}>
      Read as a field
    </Button>
  );
  return <Notice action={action}>If {listedNames(space)} gives the position, this table is a field.</Notice>;
}
