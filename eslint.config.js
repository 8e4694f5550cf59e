import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const SAME_BITS = 'JavaScript engines round this differently. Use numerics/math.ts.';
const UNPORTABLE_MATH =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot random';
const NO_LOOKBEHIND = {
  selector: 'Literal[regex.pattern=/\\(\\?<[=!]/]',
  message: 'Safari has no lookbehind before 16.4, and the build cannot rewrite it.',
};
const HOST_GLOBALS = 'window document navigator self process Buffer performance fetch console';

export default defineConfig(
  { ignores: ['.wireit', 'dist', 'lib', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { 'no-eval': 'error', 'no-new-func': 'error', eqeqeq: 'error' } },
  { files: ['*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['src/ui/**', 'src/state/**'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['src/**'], rules: { 'no-restricted-syntax': ['error', NO_LOOKBEHIND] } },
  {
    files: ['src/engine/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE_MATH.split(' ').map((property) => ({ object: 'Math', property, message: SAME_BITS })),
      ],
      'no-restricted-syntax': [
        'error',
        NO_LOOKBEHIND,
        { selector: '[operator=/^\\*\\*=?$/]', message: SAME_BITS },
      ],
      'no-restricted-globals': ['error', ...HOST_GLOBALS.split(' ')],
    },
  },
);
