import { drawRecording } from '../engine/experiment/recording/drawing.ts';
import { traceSolver } from '../engine/fitting/frankWolfe/trace.ts';
import { serve } from './serve.ts';

const api = { drawRecording, traceSolver };

export type RecordingApi = typeof api;

serve(api);
