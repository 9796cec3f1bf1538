/**
 * The tools that an agent needs to work through a review, which `init` allows. `start_solo` is not one of them: it
 * opens a bridge through which a deployed page can reach this machine.
 */
export const REVIEW_TOOLS = [
  "list_comments",
  "wait_for_comments",
  "get_comment_context",
  "view_comment",
  "check_page",
  "reply_to_comment",
  "resolve_comment",
];
