/** What the page's Content Security Policy lets a capture do. */
export interface CapturePolicy {
  dataImages: boolean;
  mayFetch(url: string): boolean;
}
