export default function LessonsView() {
  return null;
}
