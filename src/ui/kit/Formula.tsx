import katex from 'katex';
import 'katex/dist/katex.min.css';

/** Safe for a teacher's text: untrusted, it makes no link, image or markup, and a mistake shows as its source. */
const OPTIONS = { trust: false, strict: false, throwOnError: false, errorColor: 'var(--bad)', maxSize: 10 };

export default function Formula({ latex, inline = false }: { latex: string; inline?: boolean }) {
  return (
    <span
      className={inline ? undefined : 'formula'}
      ref={(element) => {
        if (element) katex.render(latex, element, { ...OPTIONS, displayMode: !inline });
      }}
    />
  );
}
