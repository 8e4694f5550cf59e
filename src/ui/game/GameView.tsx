import '../guided/guided.css';
import './game.css';
import { useMemo } from 'react';
import { attempt } from '../../engine/errors.ts';
import { useLink } from '../../state/link.ts';
import { Notice } from '../kit/Notice.tsx';
import { Go } from '../guided/Go.tsx';
import { GAME_LINK } from '../guided/links.ts';
import { Game } from './Game.tsx';
import { gameInput, gameSettings } from '../../engine/classroom/games.ts';

export default function GameView() {
  const { puzzle, settings: given } = useLink((state) => state.link);
  const game = useMemo(
    () =>
      attempt(() => {
        const input = gameInput({ puzzle, settings: given });
        return { input, settings: gameSettings(input) };
      }),
    [puzzle, given],
  );

  if (typeof game === 'string') {
    return (
      <Notice tone="bad" action={<Go to={GAME_LINK}>Play another game</Go>}>
        This game cannot be played: {game}
      </Notice>
    );
  }
  return <Game {...game} />;
}
