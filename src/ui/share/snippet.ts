/** HTML for another page. The browser's own serialiser does the escaping, so a caption stays text. */
export function iframeSnippet(address: string, caption?: string): string {
  // A frame in a document without a window loads nothing.
  const frame = document.implementation.createHTMLDocument().createElement('iframe');
  frame.setAttribute('src', address);
  frame.setAttribute('title', caption || 'SINDy Playground');
  frame.setAttribute('width', '100%');
  frame.setAttribute('height', '720');
  frame.setAttribute('loading', 'lazy');
  frame.setAttribute('allow', 'clipboard-write');
  frame.setAttribute('style', 'border: 0');
  return frame.outerHTML;
}
