import './export.css';
import { useMemo, useState } from 'react';
import { EXPORT_FORMATS, type ExportFormat, exportModel } from '../../engine/report/export/index.ts';
import type { Exportable } from '../../engine/report/export/types.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { download } from '../kit/download.ts';
import { Segmented } from '../kit/Segmented.tsx';

const FORMATS = Object.keys(EXPORT_FORMATS) as ExportFormat[];
/** A script holds every sample of its inputs, which may be too much to show. */
const MOST_SHOWN = 20_000;

export default function ExportDialog({
  exportable,
  onClose,
}: {
  exportable: Exportable;
  onClose: () => void;
}) {
  const [format, setFormat] = useState<ExportFormat>('latex');
  const [copy, setCopy] = useState<{ format: ExportFormat; done: boolean }>();
  const text = useMemo(() => exportModel(format, exportable), [format, exportable]);
  const fileName = `sindy_model.${EXPORT_FORMATS[format].extension}`;

  async function copyText() {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ format, done: true });
    } catch {
      setCopy({ format, done: false });
    }
  }

  return (
    <Dialog title="Export the model" onClose={onClose}>
      <Segmented
        compact
        label="Format"
        value={format}
        options={FORMATS.map((value) => ({
          value,
          label: EXPORT_FORMATS[value].label,
        }))}
        onChange={setFormat}
      />
      <pre className="export-preview" tabIndex={0} role="group" aria-label={fileName}>
        {text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n… (the file goes on)` : text}
      </pre>
      <div className="row">
        <Button variant="primary" icon="download" onClick={() => download(fileName, text)}>
          Download
        </Button>
        <Button icon="copy" onClick={copyText}>
          Copy
        </Button>
        <span className="muted small" role="status">
          {copy?.format !== format
            ? 'Every coefficient is at full precision.'
            : copy.done
              ? 'Copied.'
              : 'The browser would not copy it. Download it instead.'}
        </span>
      </div>
    </Dialog>
  );
}
