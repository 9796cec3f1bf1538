import { drafts, storageBlocked } from "../state/drafts.ts";

export function FateOfDraft({ willBeSent = false }) {
  if (!drafts.value.some(({ body }) => body)) return null;
  return storageBlocked.value ? (
    <p class="note">This browser blocks storage. Copy your words first, or they will be lost on the way.</p>
  ) : (
    <p>Your draft will be {willBeSent ? "sent" : "here"} when you come back.</p>
  );
}
