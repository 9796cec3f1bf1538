/** The built overlay, by file name: `overlay.js` and the chunks that it loads. */
export declare const overlayFiles: Record<string, string>;
