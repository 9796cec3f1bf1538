/** Keeps the matching requests to a site's route waiting, until the function that it returns is called. */
export function holdBack(site, matches) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  site.fault = (request) => (matches(request) ? released : undefined);
  return () => release();
}

/** From the next page load on, a canvas gives no picture until the page's `release()` is called. */
export const holdEncoding = (page) =>
  page.addInitScript(() => {
    const { toBlob } = HTMLCanvasElement.prototype;
    const released = new Promise((release) => Object.assign(window, { release }));
    HTMLCanvasElement.prototype.toBlob = function (done) {
      toBlob.call(this, (blob) => released.then(() => done(blob)));
    };
  });
