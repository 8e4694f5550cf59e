// The command line is bundled, since loading its hundreds of modules one by one takes longer than a small fit.
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'lib/cli',
    target: 'node20',
    rolldownOptions: {
      // The tests call the program, and the benchmark its threads.
      input: ['src/cli/main.ts', 'src/cli/study/worker.ts', 'src/cli/program.ts', 'src/cli/study/threads.ts'],
      output: { chunkFileNames: '[name].js' },
    },
  },
});
