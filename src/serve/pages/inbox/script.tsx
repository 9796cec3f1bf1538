/** @jsxImportSource hono/jsx */
import { raw } from "hono/html";

/** For the list and for a comment's page. Both work without it. */
export const inboxScript = /* js */ `
const answer = document.getElementById("answer");
const box = answer?.querySelector("textarea");
if (box) {
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) box.form.requestSubmit();
  });
  // Unsent words outlast a reload, a look at another comment, and a send that never reached the server.
  try {
    const key = answer.dataset.draftKey;
    const keep = () => (box.value ? sessionStorage.setItem(key, box.value) : sessionStorage.removeItem(key));
    box.addEventListener("input", keep);
    addEventListener("pageshow", () => {
      box.value ||= sessionStorage.getItem(key) ?? "";
      const arrived = [...document.querySelectorAll("[data-own-reply] > .words")].at(-1)?.textContent;
      if (!box.defaultValue && box.value.trim() === arrived) box.value = "";
      keep();
    });
  } catch {}
}
// A fragment never reaches the server, so only this can follow a link to a comment that is on another page of the list.
const named = location.hash.slice(1);
const isFollowed = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const address = new URL(location.href);
if (isFollowed && !address.searchParams.has("comment") && /^[\\w-]+$/.test(named) && !document.getElementById(named)) {
  address.hash = "";
  address.searchParams.set("comment", named);
  location.replace(address);
}
`;

export const InboxScript = () => <script>{raw(inboxScript)}</script>;
