import { useMemo, useState } from 'react';
import { boardCsv } from '../../engine/classroom/board.ts';
import { placeOf } from '../../engine/classroom/handIn.ts';
import { counted } from '../../engine/words.ts';
import { addressOf } from '../../state/address.ts';
import { showInLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { BackToLessons } from '../guided/BackToLessons.tsx';
import { Announcer } from '../kit/Announcer.tsx';
import { Button } from '../kit/Button.tsx';
import { download } from '../kit/download.ts';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Panel } from '../kit/Panel.tsx';
import { Progress } from '../kit/Progress.tsx';
import { Select } from '../kit/Select.tsx';
import { Switch } from '../kit/Switch.tsx';
import { TextField } from '../kit/TextField.tsx';
import { PicksPicture } from './PicksPicture.tsx';
import { Ranking } from './Ranking.tsx';
import { Remarks } from './Remarks.tsx';
import { useBoard, usePasted } from './useBoard.ts';
import '../guided/guided.css';
import './board.css';

const HELP =
  'Each game is replayed here from its picks, so no score can be edited in. Fewer wrong terms ranks higher, and then the smaller error. All who drew with the algorithm share its rank.';

const SHARING = {
  Step: () => <Notice>The students’ links stay in this tab, so this link opens an empty board.</Notice>,
};

export default function BoardView() {
  const text = usePasted((state) => state.text);
  const anonymous = useLink(({ link }) => link.chart === 'anonymous');
  const { problem, games, game, choose, job, standings, total, waiting, absent, leftOut, notes } = useBoard();
  const [selected, setSelected] = useState<string>();
  useShare(SHARING);

  const shown = useMemo(
    () =>
      standings.map((each) => (anonymous && each.handIn ? { ...each, name: placeOf(each.handIn) } : each)),
    [standings, anonymous],
  );
  const students = standings.filter(({ handIn }) => handIn);
  const winners = students.filter(({ result }) => result === 'won');
  const summary = `${winners.length} of ${counted(students.length, 'game')} beat the algorithm.`;
  const replayed = `${total - waiting} of ${counted(total, 'game')} replayed`;

  return (
    <div className="guided board">
      <section className="panel guide" aria-label="Handed-in games">
        <BackToLessons />
        <h2>Class board</h2>
        {anonymous ? (
          <TextField
            label="Add links"
            rows={3}
            placeholder="Paste here. The links hold names, so they are hidden too."
            value=""
            onChange={(more) => usePasted.setState({ text: text ? `${text}\n${more}` : more })}
          />
        ) : (
          <TextField
            label="Students’ links"
            rows={6}
            placeholder="Paste a whole chat, or rows of a spreadsheet. Words around the links do no harm."
            value={text}
            onChange={(text) => usePasted.setState({ text })}
          />
        )}
        {problem && <Notice tone="bad">{problem}</Notice>}
        <Switch
          label="Hide names"
          help="Each student is called by the line that their link is on. The CSV still has the names."
          checked={anonymous}
          onChange={(hide) => showInLink({ chart: hide ? 'anonymous' : undefined })}
        />
        {games.length > 1 && (
          <Select
            label="Game"
            value={game!.key}
            options={games.map(({ key, label, handIns }) => ({
              value: key,
              label: `${label} (${counted(handIns.length, 'link')})`,
            }))}
            onChange={choose}
          />
        )}
        <Remarks title="Not counted" remarks={leftOut} anonymous={anonymous} />
        <Remarks title="Counted, but worth a look" remarks={notes} anonymous={anonymous} />
      </section>
      {game ? (
        <div className="board-results">
          <Panel
            title="Ranking"
            help={HELP}
            className="board-ranking"
            actions={
              <Button
                icon="download"
                disabled={waiting > 0}
                onClick={() => download('class-board.csv', boardCsv(standings, addressOf), 'text/csv')}
              >
                Save as CSV
              </Button>
            }
          >
            {job.failure && <FailureNotice failure={job.failure} onRestart={job.restart} />}
            {absent.map(({ name, reason }) => (
              <Notice key={name} tone="warn">
                {name} could not finish. {reason}
              </Notice>
            ))}
            <div className="board-status">
              {waiting > 0 ? (
                <Progress label={replayed} value={total - waiting} max={total} />
              ) : (
                <b>{summary}</b>
              )}
              {waiting > 0 && !job.failure && (
                <Button onClick={job.running ? job.cancel : job.restart}>
                  {job.running ? 'Cancel' : 'Resume'}
                </Button>
              )}
            </div>
            <Ranking standings={shown} selected={selected} onSelect={setSelected} />
          </Panel>
          <PicksPicture key={game.key} game={game} standings={shown} selected={selected} />
          <Announcer text={waiting > 0 ? replayed : summary} />
        </div>
      ) : (
        <div className="guided-empty">
          <p>
            Give the class one game’s link. Each student finishes it, presses <b>Hand in</b>, and sends you
            the link that it gives. Paste those here to see the ranking, and everybody’s picks.
          </p>
        </div>
      )}
    </div>
  );
}
