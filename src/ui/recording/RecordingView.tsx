export default function RecordingView() {
  return null;
}
