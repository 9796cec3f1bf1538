/** On every page. All forms work without it. */
export const formScript = /* js */ `
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  const isRepeat = Date.now() - Number(form.dataset.sentAt) < 5000;
  if (isRepeat || (question && !confirm(question))) return event.preventDefault();
  form.dataset.sentAt = Date.now();
});
// The second click of a double click may land on the next page, where another button is under the pointer.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, a")) event.preventDefault();
});
addEventListener("pageshow", () => {
  for (const form of document.forms) delete form.dataset.sentAt;
});
addEventListener("input", ({ target }) => {
  if (!target.matches("#connect [name=branch]")) return;
  const tag = document.querySelector("#connect pre");
  const branch = target.value.trim().replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  tag.textContent = tag.textContent.replace(/data-branch="[^"]*"/, () => 'data-branch="' + branch + '"');
});
addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const text = target.closest(".copyable").querySelector("pre");
  getSelection().selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected";
  }
  setTimeout(() => (target.textContent = "Copy"), 2000);
});
`;
