/** Opens a page for a person at a terminal. The address has been printed, so a machine with no browser loses nothing. */
export async function openInBrowser(url: string): Promise<void> {
  if (!process.stdout.isTTY) return;
  const { default: open } = await import("open");
  await open(url).then(
    (child) => child.on("error", () => {}),
    () => {},
  );
}
