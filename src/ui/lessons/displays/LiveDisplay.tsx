import type { Display } from '../types.ts';
import { FitDisplay } from './FitDisplay.tsx';
import { RecordingDisplay } from './RecordingDisplay.tsx';
import { RunDisplay } from './RunDisplay.tsx';
import { SetupDisplay } from './SetupDisplay.tsx';
import { StudyDisplay } from './StudyDisplay.tsx';

export default function LiveDisplay({ display }: { display: Display }) {
  switch (display.kind) {
    case 'setup':
      return <SetupDisplay {...display} />;
    case 'run':
      return <RunDisplay {...display} />;
    case 'fit':
      return <FitDisplay {...display} />;
    case 'study':
      return <StudyDisplay {...display} />;
    case 'recording':
      return <RecordingDisplay {...display} />;
  }
}
