export default function GameView() {
  return null;
}
