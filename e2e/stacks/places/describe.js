import { FOLDER } from "../app-copy.js";

/** A case's verdict, with the place expected and every place given. */
export function describeResult({ comment, field, snippet, right, expected, given }) {
  const fields = Object.entries(given).filter(([name, places]) => name === field || places.length > 0);
  return [
    `${right ? "Right" : "Missed"}: ${comment}`,
    `  expected ${field}: ${expected}  ${snippet}`,
    ...fields.map(([name, places]) => `  given ${name}: ${places.join(", ") || "nothing"}`),
  ]
    .join("\n")
    .replaceAll(`${FOLDER}/`, "");
}
