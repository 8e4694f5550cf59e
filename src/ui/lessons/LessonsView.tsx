import '../guided/guided.css';
import './lessons.css';
import { useLink } from '../../state/link.ts';
import { LessonIndex } from './LessonIndex.tsx';
import { LessonPage } from './LessonPage.tsx';
import { findStep } from './links.ts';

export default function LessonsView() {
  const found = findStep(useLink((state) => state.link));
  return typeof found === 'object' ? <LessonPage {...found} /> : <LessonIndex problem={found} />;
}
