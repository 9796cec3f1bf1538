// One team server under load, with its PostgreSQL and this script on the same machine.
import { once } from "node:events";
import { createServer } from "node:http";
import pg from "pg";
import { query, startCluster } from "../scripts/postgres.js";
import { atRate, highestRate, percentile } from "./support/at-rate.js";
import { COMMENTS_PER_BRANCH, DRAFT, seededId, startSeededServer } from "./support/team-server.js";
import { ms } from "./support/timing.js";

const BRANCHES = 2_000;
const STREAMS = 500;
const PER_SECOND = 400;
const P95_MS = 100;
const WARM_UP_SECONDS = 3;
/** Long enough for the message about a burst that never pauses, which is due after 30 s. */
const SECONDS = 60;

async function bareInserts(url) {
  const pool = new pg.Pool({ connectionString: url, max: 10 });
  await pool.query("create table bare (id serial primary key, body text)");
  const insert = () => pool.query("insert into bare (body) values ($1)", [JSON.stringify(DRAFT)]);
  await atRate(PER_SECOND, 1, insert);
  const { p95 } = await atRate(PER_SECOND, 3, insert);
  const highest = await highestRate(PER_SECOND * 5, P95_MS, insert);
  await pool.end();
  return { highest, p95 };
}

/** In turn, so that whatever else the machine does falls on both alike. */
async function medianReads(servers) {
  const times = servers.map(() => []);
  const guests = await Promise.all(servers.map((server) => server.addGuest(STREAMS)));
  for (let branch = 0; branch < 180; branch++) {
    for (const [index, guest] of guests.entries()) {
      const started = performance.now();
      await guest.call("GET", `/comments?branch=branch-${branch}`);
      times[index].push(performance.now() - started);
    }
  }
  return times.map((each) => percentile(each, 0.5));
}

/** Stands for Slack and for a webhook, and counts the messages to each. */
async function startReceiver() {
  const heard = { "/slack": 0, "/webhook": 0 };
  const receiver = createServer((request, response) => {
    heard[request.url]++;
    request.resume().on("end", () => response.end("ok"));
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  return { origin: `http://127.0.0.1:${receiver.address().port}`, heard };
}

async function underLoad(server) {
  const receiver = await startReceiver();
  await server.notify(receiver.origin);
  const guests = [];
  const streams = { open: 0, reads: 0, failedReads: 0 };
  for (let number = 0; number < STREAMS; number++) {
    const guest = await server.addGuest(number);
    const branch = `branch-${number * (BRANCHES / STREAMS)}`;
    const events = await guest.events(branch);
    // As an overlay does, each reads its whole branch again when told of a change.
    const readAgain = () =>
      guest.call("GET", `/comments?branch=${branch}`).then(
        () => streams.reads++,
        () => streams.failedReads++,
      );
    events.on("data", (text) => text.includes("event: change") && readAgain());
    events.on("error", () => {}).on("close", () => streams.open--);
    streams.open++;
    guests.push(guest);
  }

  let count = 0;
  function write() {
    const guest = guests[++count % STREAMS];
    const number = (count * 617) % BRANCHES;
    const id = seededId(number, Math.floor(count / BRANCHES) % COMMENTS_PER_BRANCH);
    const on = `?branch=branch-${number}`;
    if (count % 5 === 0) return guest.call("PATCH", `/comments/${id}${on}`, { status: "resolved" });
    if (count % 5 === 1)
      return guest.call("POST", `/comments/${id}/replies${on}`, { body: "Still so.", draftId: `${count}` });
    return guest.call("POST", `/comments${on}`, { ...DRAFT, draftId: `${count}` });
  }

  const warmUp = await atRate(PER_SECOND, WARM_UP_SECONDS, write);
  const before = await server.usage();
  const readsBefore = streams.reads;
  const load = await atRate(PER_SECOND, SECONDS, write);
  const { cpuMs, peakMb } = await server.usage();
  const [{ stored }] = await query(server.url, "select sum(version)::integer as stored from maple_branches");
  const lost = warmUp.done + load.done - stored;
  const held = { ...load, ...streams, reads: streams.reads - readsBefore, lost, peakMb, cpuMs: cpuMs - before.cpuMs };
  return { ...held, heard: { ...receiver.heard }, highest: await highestRate(PER_SECOND, P95_MS, write) };
}

export default async function measure() {
  const cluster = await startCluster();
  const servers = [];
  try {
    for (const branches of [BRANCHES / 10, BRANCHES]) servers.push(await startSeededServer(cluster, branches));
    const [small, large] = await medianReads(servers);
    await servers[0].stop();
    const load = await underLoad(servers[1]);
    const bare = await bareInserts(servers[1].url);
    return [
      {
        what: `Writes for ${SECONDS} s, with 100,000 comments on 2,000 branches and ${load.open} event streams`,
        value: `${load.perSecond.toFixed(0)} a second, ${load.failed} failed, ${load.lost} lost`,
        target: `${PER_SECOND} a second, all stored`,
        met:
          Math.round(load.perSecond) >= PER_SECOND &&
          load.failed + load.failedReads === 0 &&
          load.lost === 0 &&
          load.open === STREAMS,
      },
      {
        what: "Notifications that arrived meanwhile",
        value: `${load.heard["/slack"]} for Slack, ${load.heard["/webhook"]} for the webhook`,
        target: "some for each",
        met: Object.values(load.heard).every((count) => count > 0),
      },
      {
        what: "The p95 of those writes",
        value: ms(load.p95),
        baseline: `${ms(bare.p95)} for bare inserts at that rate`,
        target: `${P95_MS} ms`,
        met: load.p95 <= P95_MS,
      },
      {
        what: "The highest rate that holds that p95",
        value: `${load.highest} a second`,
        baseline: `${bare.highest || `under ${PER_SECOND * 5}`} a second for bare inserts`,
      },
      {
        what: "The server's peak memory",
        value: `${load.peakMb.toFixed(0)} MB`,
        target: "250 MB",
        met: load.peakMb < 250,
      },
      {
        what: `The server's CPU time for each write, with the ${load.reads} reads of a branch that they caused`,
        value: `${(load.cpuMs / load.done).toFixed(2)} ms`,
      },
      {
        what: "Reading a branch of 50 comments, with 100,000 stored (median)",
        value: ms(large),
        baseline: `${ms(small)} with 10,000 stored`,
        target: "the same, within 25%",
        met: large <= small * 1.25,
      },
    ];
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    await cluster.remove();
  }
}
