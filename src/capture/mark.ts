/** The colour of the frame around a comment's subject, in the reviewer's picture and in replay's. */
export const MARK = "#e5261f";
