import { drawRecording } from '../engine/simulation/recording/drawing.ts';
import { traceSolver } from '../engine/fit/frankWolfe/trace.ts';
import { serve } from './serve.ts';

const api = { drawRecording, traceSolver };

export type RecordingApi = typeof api;

serve(api);
