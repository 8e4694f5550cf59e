import { useEffect, useState } from 'react';
import { redo, showMessage, undo } from '../../state/dataWork.ts';
import { takeFiles, takePasted } from './intake.ts';

const isTyping = (target: EventTarget | null) =>
  target instanceof Element && target.closest('textarea, input.input, dialog');

/** Takes dropped files, pasted cells and Ctrl+Z anywhere on the page. Returns whether files are held over it. */
export function usePageEvents(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

    function onDragOver(event: DragEvent) {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      setOver(true);
    }
    function onDrop(event: DragEvent) {
      setOver(false);
      if (!holdsFiles(event)) return;
      event.preventDefault();
      void takeFiles([...event.dataTransfer!.files]);
    }
    async function onPaste({ target, clipboardData }: ClipboardEvent) {
      if (!clipboardData || isTyping(target)) return;
      // A spreadsheet also puts a picture of the cells on the clipboard, so the text comes first.
      const text = clipboardData.getData('text/plain');
      if (!text.trim().includes('\n') && clipboardData.files.length > 0)
        return takeFiles([...clipboardData.files]);
      const problem = text.trim() && (await takePasted(text, false));
      if (problem) showMessage(problem);
    }
    function onKeyDown(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z' || isTyping(event.target))
        return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)();
    }

    addEventListener('keydown', onKeyDown, { signal });
    addEventListener('dragover', onDragOver, { signal });
    addEventListener('dragleave', (event) => !event.relatedTarget && setOver(false), { signal });
    addEventListener('drop', onDrop, { signal });
    addEventListener('paste', onPaste, { signal });
    return () => listeners.abort();
  }, []);
  return isOver;
}
