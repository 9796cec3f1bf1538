/** Keeps the matching requests to a site's route waiting, until the function that it returns is called. */
export function holdBack(site, matches) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  site.fault = (request) => (matches(request) ? released : undefined);
  return () => release();
}
