import { execFile, fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { query } from "../../scripts/postgres.js";

const BIN = fileURLToPath(new URL("../../dist/bin/maple.js", import.meta.url));
const PREVIEW = "https://preview.shop.example.com";
const INVITATIONS = 10;
const EVENTS = [
  "comment.created",
  "comment.replied",
  "comment.edited",
  "comment.reopened",
  "agent.asked",
  "comment.resolved",
  "review.resolved",
];
export const COMMENTS_PER_BRANCH = 50;

/** About what the overlay sends: 2 KB. */
export const DRAFT = {
  body: "The total sits too close to the button above it, and on a phone the two overlap.",
  anchor: {
    source: "src/components/order-table.tsx:24:11",
    component: "OrderTable",
    selector: "main > section:nth-of-type(2) > table > tbody > tr:nth-of-type(3) > td:nth-of-type(4)",
    quote: { exact: "$1,240.00", prefix: "Monstera deliciosa, large ", suffix: " Shipped on 4 March" },
    fingerprint: Object.fromEntries(
      Array.from({ length: 24 }, (_, at) => [`trait${at}`, `a value of some length ${at}`]),
    ),
  },
  context: {
    url: `${PREVIEW}/orders?status=shipped`,
    viewportWidth: 390,
    viewportHeight: 844,
    devicePixelRatio: 3,
    colorScheme: "dark",
    styles: Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`property-${at}`, "rgb(28, 26, 25)"])),
  },
};

export const seededId = (branch, index) => `loc_${(index * 100_000 + branch).toString(16).padStart(12, "0")}`;

/** Straight into the tables, a comment for each branch in turn, so that a branch's rows lie as far apart as can be. */
async function seed(url, branches) {
  const author = { id: "guest:seed", name: "Guest", provenance: "guest" };
  const template = {
    id: "ID",
    number: "NUMBER",
    branch: "BRANCH",
    status: "open",
    createdAt: new Date().toISOString(),
    author,
    ...DRAFT,
  };
  await query(
    url,
    `insert into maple_records (project, branch, id, kind, body)
     select 'shop', branch, id, 'comments',
       replace(replace(replace($1, 'BRANCH', branch), '"ID"', '"' || id || '"'), '"NUMBER"', number::text)
     from (
       select 'branch-' || b as branch, 'loc_' || lpad(to_hex(i * 100000 + b), 12, '0') as id, i + 1 as number
       from generate_series(0, $3 - 1) i, generate_series(0, $2 - 1) b order by i, b
     ) seeds`,
    [JSON.stringify(template), branches, COMMENTS_PER_BRANCH],
  );
  await query(
    url,
    `insert into maple_branches select project, branch, 0, count(*), count(*) from maple_records group by 1, 2;
     analyze; checkpoint`,
  );
}

/** The built server on a new database that holds this many full branches. */
export async function startSeededServer(cluster, branches) {
  const url = await cluster.createDatabase();
  const env = { ...process.env, DATABASE_URL: url };
  const admin = async (...args) =>
    (await promisify(execFile)(process.execPath, [BIN, "serve", ...args], { env })).stdout.trim();
  await admin("project", "add", "shop", "--origin", PREVIEW);
  // An invitation allows its guests only so many words a day.
  const invitations = [];
  while (invitations.length < INVITATIONS) {
    invitations.push(new URL(await admin("invitation", "add", "shop")).searchParams.get("invitation"));
  }
  await seed(url, branches);

  const execArgv = ["--import", new URL("report-usage.js", import.meta.url).href];
  const child = fork(BIN, ["serve", "--listen", "0"], { env, execArgv, silent: true });
  const exited = once(child, "exit");
  child.stderr.resume();
  const [printed] = await Promise.race([once(child.stdout, "data"), exited]);
  const origin = /http:[^\s,]+/.exec(printed)[0];
  const agent = new Agent({ keepAlive: true });

  // Not fetch, which would take more of the two cores than the server does.
  const open = (method, path, headers, body) =>
    new Promise((resolve, reject) =>
      request(origin + path, { method, headers, agent }, resolve)
        .on("error", reject)
        .end(body),
    );

  return {
    url,
    /** Has Slack and a webhook at `receiver` told of everything, as an owner would. */
    async notify(receiver) {
      const link = /link=(\S+)/.exec(printed)[1];
      const signedIn = await open("POST", "/sign-in/owner", {}, String(new URLSearchParams({ link, name: "Owner" })));
      const cookie = signedIn.resume().headers["set-cookie"][0].split(";")[0];
      for (const kind of ["slack", "webhook"]) {
        const form = new URLSearchParams([
          ["kind", kind],
          ["url", `${receiver}/${kind}`],
          ...EVENTS.map((event) => ["event", event]),
        ]);
        const { statusCode } = (await open("POST", "/projects/shop/notifications", { cookie }, String(form))).resume();
        if (statusCode !== 303) throw new Error(`Adding a destination gave ${statusCode}`);
      }
    },
    /** A reviewer who has followed the invitation. `number` gives them an address of their own. */
    async addGuest(number) {
      const invitation = invitations[number % INVITATIONS];
      const form = new URLSearchParams({ step: "invitation", invitation, name: `Guest ${number}` });
      const answer = await open("POST", "/sign-in", { "x-forwarded-for": `2001:db8:${number}::1` }, String(form));
      const pass = answer.resume().headers.location.split("maple-session=")[1];
      const headers = { authorization: `Bearer ${pass}`, origin: PREVIEW, "content-type": "application/json" };
      return {
        events: (branch) => open("GET", `/api/maple/events?branch=${branch}`, headers),
        async call(method, path, body) {
          const response = await open(method, `/api/maple${path}`, headers, body && JSON.stringify(body));
          await once(response.resume(), "end");
          if (response.statusCode >= 300) throw new Error(`${method} ${path} gave ${response.statusCode}`);
        },
      };
    },
    async usage() {
      child.send("usage");
      const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(child, "message");
      return { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: (maxRSS * 1024) / 1e6 };
    },
    async stop() {
      agent.destroy();
      child.kill();
      await exited;
    },
  };
}
