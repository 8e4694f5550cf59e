import { writeFileSync } from 'node:fs';
import { REFERENCE_PATH, referencePage } from './referencePage.ts';

writeFileSync(REFERENCE_PATH, await referencePage());
