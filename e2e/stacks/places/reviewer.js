/** Dialogs, menus and toasts slide in, and a click on the way would land beside them. */
const animationsEnded = () =>
  document
    .getAnimations()
    .every(({ playState, effect }) => playState !== "running" || effect.getTiming().iterations === Infinity);

export async function takeSteps(page, steps = []) {
  for (const step of steps) {
    if (step.fill) await page.locator(step.fill).fill(step.text);
    else await page.locator(step.click).click();
  }
}

async function pointOn(page, element, at) {
  await element.waitFor();
  await page.waitForFunction(animationsEnded);
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + (at?.x ?? width / 2), y: y + (at?.y ?? height / 2) };
}

/** A click on an icon may land on one of its strokes. */
function isPicked(element, selector) {
  const picked = document.querySelector(selector);
  return picked === element || (element.localName === "svg" && element.contains(picked));
}

/** Comments through the overlay with the bare mouse, and gives the comment that was stored. */
export async function leaveComment(page, { target, at, comment }) {
  const element = page.locator(target);
  const overlay = page.locator("[data-maple-overlay]");
  const box = overlay.getByRole("textbox", { name: "Comment" });

  const { x, y } = await pointOn(page, element, at);
  await overlay.getByRole("button", { name: "Add a comment", exact: true }).click();
  await overlay.getByRole("toolbar").waitFor();
  await page.mouse.click(x, y);
  await box.fill(comment);
  const [response] = await Promise.all([
    page.waitForResponse((each) => each.request().method() === "POST" && each.url().includes("/api/maple/comments")),
    page.keyboard.press("Control+Enter"),
  ]);
  if (!response.ok()) throw new Error(`The comment was not stored: ${await response.text()}`);
  const stored = await response.json();
  await box.waitFor({ state: "detached" });

  const { selector } = stored.anchor;
  if (!(await element.evaluate(isPicked, selector))) throw new Error(`The click picked ${selector}, not ${target}.`);
  return stored;
}
