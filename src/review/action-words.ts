const list = (words: string) => new Set(words.trim().split(/\s+/));

/** These name an action wherever they stand. */
export const DESTRUCTIVE_VERBS = list(`
  delete del destroy remove erase purge wipe logout logoff signout unsubscribe optout revoke deactivate terminate
  unlink unpublish unfollow addtocart markread markasread`);

/** These are also the names of pages, such as an archive or a checkout's last step, until they are given an object. */
export const CHANGING_VERBS = list(`
  confirm cancel approve reject decline accept archive unarchive restore trash discard dismiss activate enable disable
  verify redeem claim publish subscribe follow like unlike vote upvote downvote toggle mark ban unban suspend refund
  pay retry resend reset clear duplicate regenerate rotate disconnect impersonate star unstar favorite unfavorite
  favourite unfavourite unpin unlock unblock mute unmute reopen promote demote`);

/** Those of them that are more often the name of a record. */
export const NOUN_LIKE_VERBS = list("archive trash claim refund pay mark");

/** In a page's address these lead to a form. Only a procedure with such a name acts at once. */
export const PROCEDURE_VERBS = list("create add insert update set save send submit move rename assign increment");

/** A name that begins with one of these asks about an action, as `canDelete` does. */
export const ASKING_VERBS = list("get list fetch find search load show view read can is has may should how why what");

/** A name that ends with one of these is that of something to show, as `delete-preview` is. */
export const SHOWN_NOUNS = list(`
  preview dialog modal form page icon button status history log logs policy reasons options settings count impact
  requests success done help info list`);

/** What is commonly read of one record, beside plurals and the nouns above. */
export const RECORD_PARTS = list(`
  edit new detail profile summary overview activity timeline feed data meta metadata content body config schema access
  address avatar image photo thumbnail media file raw diff tree graph chart report usage progress balance billing invoice
  receipt owner author user team customer children people inventory availability pricing price general security about`);

const FOREIGN_DELETES =
  /löschen|entfernen|abmelden|supprimer|déconne|elimina|borrar|excluir|verwijder|удалить|删除|削除|삭제|🗑/i;
/** What a control may remove or reset without touching any record. */
const VIEW_NOUNS = list("filter filters search selection sort sorting zoom view query");
const TWO_WORD_VERBS = /\b(log out|log off|sign out|opt out|add to cart|mark as read|mark read)\b/g;
const MAX_COMMAND_WORDS = 3;

/** The words of a name in any style: `deleteUser`, `delete_user` or "Delete user". "Log out" becomes one word. */
export function wordsOfName(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\p{N}]+/gu, " ");
  const joined = spaced.toLowerCase().replace(TWO_WORD_VERBS, (verb) => verb.replaceAll(" ", ""));
  return joined.split(" ").filter(Boolean);
}

/** Whether a control's label promises to change something. */
export function labelReadsAsAction(label: string): boolean {
  const words = wordsOfName(label);
  const [first = ""] = words;
  if (FOREIGN_DELETES.test(label)) return true;
  if (ASKING_VERBS.has(first) || words.some((word) => VIEW_NOUNS.has(word))) return false;
  // On their own these only close or empty something on the page.
  if (words.length === 1 && ["cancel", "clear", "reset"].includes(first)) return false;
  if (DESTRUCTIVE_VERBS.has(first) || CHANGING_VERBS.has(first) || ["save", "send", "buy"].includes(first)) return true;
  return words.length <= MAX_COMMAND_WORDS && words.some((word) => DESTRUCTIVE_VERBS.has(word) || word === "trash");
}

/** Whether a label answers "Are you sure?" with yes. */
export const labelAgrees = (label: string) => /^(yes|ok|okay|sure|continue|proceed|do it|i understand)\b/i.test(label);
