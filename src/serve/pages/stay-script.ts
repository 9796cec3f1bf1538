/**
 * For a page that sends a person on once they are signed in. It marks the page's place in the history, so that the
 * server shows a page there when Back returns to it. A redirect would bounce them forward again.
 */
export const stayScript = /* js */ `
const here = new URL(location);
here.searchParams.set("stay", "1");
history.replaceState(null, "", here);
`;
