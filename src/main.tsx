import '@fontsource-variable/inter/wght.css';
import './ui/styles/tokens.css';
import './ui/styles/base.css';
import './ui/styles/controls.css';
import './ui/styles/choices.css';
import './ui/styles/surfaces.css';
import './ui/styles/workbench.css';
import { createRoot } from 'react-dom/client';
import { followAddress } from './state/link.ts';
import { keepOffline } from './state/offline.ts';
import { OPENING_LINK } from './state/opening.ts';
import { App } from './ui/shell/App.tsx';
import { guardDoubleClicks } from './ui/shell/doubleClicks.ts';

followAddress(OPENING_LINK);
guardDoubleClicks();
createRoot(document.getElementById('root')!).render(<App />);
keepOffline();
