import { html, replayEnv } from "../replay/viewer.ts";
import { runBin } from "../support/bins.ts";
import { listen } from "../support/listen.ts";
import { tempRepo } from "../support/repo.ts";

const STYLE = "<style>body { margin: 8px; font: 16px/1.5 sans-serif }</style>";

export const LONG_WORD = "W".repeat(60);

/** A page with a list, which it draws from `/api/items` by the JavaScript expression `row`. */
export const listPage = (row, after = "") => `<h1>Items</h1><div id="list"></div><script>
  fetch("/api/items").then(async (answer) => {
    if (!answer.ok) return list.append("The list could not be loaded.");
    const items = await answer.json();
    list.innerHTML = items.map((item) => ${row}).join("");
    ${after}
  });
</script>`;

export const ITEMS = [
  { id: 1, name: "Ada Byron", price: 4 },
  { id: 2, name: "Alan Turing", price: 6 },
];

/** Serves `pages` by path, which the test may change. A page is markup, or a function that answers the request. */
export async function serve(pages) {
  const requests = [];
  const url = await listen((request) => {
    const { pathname } = new URL(request.url);
    requests.push(`${request.method} ${pathname}`);
    const page = pages[pathname];
    if (typeof page === "function") return page(request);
    if (page !== undefined) return html(STYLE + page);
    return pathname === "/api/items" ? Response.json(ITEMS) : new Response("Not found", { status: 404 });
  });
  return { url, pages, requests };
}

/** Runs `maple check` in a folder. `check` gives its JSON and its exit code, and `maple` runs any command. */
export function checkerIn(cwd = tempRepo().dir, more = {}) {
  const env = { ...replayEnv(), ...more };
  const maple = (...args) => runBin("maple", args, { cwd, env });
  async function check(...args) {
    const { code, stdout, stderr } = await maple("check", ...args, "--json");
    return { code, stderr, stdout, ...JSON.parse(stdout) };
  }
  return { cwd, env, maple, check };
}

/** Each finding as `rule selector`, in a fixed order. */
export const named = ({ findings }) =>
  findings.map(({ rule, anchor }) => `${rule} ${anchor.selector ?? "page"}`).sort();

export async function checkOne(page) {
  return checkerIn().check((await serve({ "/": page })).url);
}
