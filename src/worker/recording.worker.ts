import { drawRecording } from '../engine/lab/recording/drawing.ts';
import { traceSolver } from '../engine/frankWolfe/trace.ts';
import { serve } from './serve.ts';

const api = { drawRecording, traceSolver };

export type RecordingApi = typeof api;

serve(api);
