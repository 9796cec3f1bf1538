/** An address from the route is made a link only if following it cannot run code. */
export const webOnly = (url: string) => (/^https?:/.test(url) ? url : undefined);
