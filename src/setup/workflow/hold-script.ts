import { GATE_NAME } from "../../gate/publishers.ts";

/**
 * The workflow's step for a run that failed, perhaps before it had Maple. A new commit has no verdict, and so is held
 * anyway. But after a new comment, the commit would keep a verdict that passes.
 */
export const HOLD_SCRIPT = `const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN, APP_ID, APP_TOKEN, PULL_REQUEST, RUN_URL } = process.env;
const name = "${GATE_NAME}";
const title = "The workflow failed, so the review was not read";

async function call(token, path, body) {
  const response = await fetch([GITHUB_API_URL, "repos", GITHUB_REPOSITORY, path].join("/"), {
    method: body ? "POST" : "GET",
    headers: { authorization: "Bearer " + token, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error("GitHub answered " + response.status + " to " + path);
  return response.json();
}

function hold({ sha }) {
  const status = { context: name, state: "error", description: title, target_url: RUN_URL };
  const output = { title, summary: "Correct what its log names, and run it again." };
  const run = { name, head_sha: sha, status: "completed", conclusion: "failure", output, details_url: RUN_URL };
  return APP_ID ? call(APP_TOKEN, "check-runs", run) : call(GITHUB_TOKEN, "statuses/" + sha, status);
}

call(GITHUB_TOKEN, "pulls/" + PULL_REQUEST).then((pull) => pull.state === "open" && hold(pull.head));
`;
