import katex from 'katex';
import 'katex/dist/katex.min.css';

/** One of the app's own formulas. Users' text never comes here. */
export default function Formula({ latex }: { latex: string }) {
  return (
    <div
      className="formula"
      ref={(element) => {
        if (element) katex.render(latex, element, { displayMode: true, throwOnError: false });
      }}
    />
  );
}
