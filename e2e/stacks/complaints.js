/** Gives the list that a page's errors and warnings go to from now on. */
export function complaintsOf(page) {
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on(
    "console",
    (message) => /error|warn/.test(message.type()) && complaints.push(`${message.text()} ${message.location().url}`),
  );
  return complaints;
}
