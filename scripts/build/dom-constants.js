/** The DOM standard fixes these, but a minifier does not know that. */
const VALUES = {
  ELEMENT_NODE: 1,
  TEXT_NODE: 3,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_FRAGMENT_NODE: 11,
  SHOW_ELEMENT: 1,
  SHOW_TEXT: 4,
};

const READ_OF_ONE = new RegExp(String.raw`(?<![.\w$])[\w$]+\.(${Object.keys(VALUES).join("|")})\b`, "g");

/** Puts its number in place of each `node.ELEMENT_NODE` and the like. */
export const withDomConstants = (code) => code.replace(READ_OF_ONE, (_, name) => VALUES[name]);
