import { join } from "node:path";
import type { ServeSettings } from "../../config/serve.ts";
import { type GitHubRepository, openRepository, RecentMap } from "../../github/index.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import type { AgentBoard } from "../../stores/board.ts";
import { homeFor, SERVER_FOLDER } from "../../stores/file/folder.ts";
import { fileMedia } from "../../stores/file/media.ts";
import { commentBytesIn, pictureBytesIn } from "../../stores/file/size.ts";
import { fileStoreAt } from "../../stores/file/store.ts";
import { ledgerStore } from "../../stores/github/store.ts";
import { openDatabase } from "../../stores/postgres/database.ts";
import { postgresMedia } from "../../stores/postgres/media.ts";
import { projectStore } from "../../stores/postgres/store.ts";
import { branchWatcher } from "../../stores/postgres/watch.ts";
import { pictureBytesInBucket, s3Media } from "../../stores/s3/media.ts";
import type { MediaStore, Store } from "../../stores/store.ts";
import { concealed, troubleReporter } from "../failure.ts";
import { type Log, log as logLine } from "../log.ts";
import { openQuotas } from "../quota/quotas.ts";
import type { Measure } from "../quota/usage.ts";
import { folderBoard, withLedgerClaims } from "./boards.ts";
import { type Conceal, concealing, discreetRegistry, discreetStore } from "./discreet.ts";
import { fileRegistry } from "./file-registry.ts";
import { databaseProbe, folderProbe, type WriteProbe, writeHealth } from "./health.ts";
import { postgresRegistry } from "./postgres-registry.ts";
import { ownerAndRepo, type Project } from "./registry.ts";
import { DEFAULT_PROJECT, type TeamStorage } from "./storage.ts";
import type { OnDamage } from "./stored-entry.ts";
import { fileTallies, postgresTallies, type Tallies } from "./tallies.ts";

/** The server's own folder or database. */
interface OwnStorage extends Omit<TeamStorage, "checkHealth" | "withinQuotas"> {
  tallies: Tallies;
  probe: WriteProbe;
  /** Its place for a project's pictures alone, for when the comments are on GitHub. */
  mediaOf(project: Project): MediaStore;
}

/** `withMedia` makes a store anew from its records, which would bring back their own board. */
function withBoard(store: Store, agents: AgentBoard): Store {
  return { ...store, agents, withMedia: (media) => withBoard(store.withMedia(media), agents) };
}

function onFiles(cwd: string, onDamage: OnDamage): OwnStorage {
  const home = homeFor(cwd);
  const own = join(home, SERVER_FOLDER);
  const homeOf = ({ id }: Project) => (id === DEFAULT_PROJECT ? home : join(own, "reviews", id));
  const registry = fileRegistry(home, own, onDamage);
  return {
    place: home,
    registry,
    storeOf: (project) => withBoard(fileStoreAt(homeOf(project)), folderBoard(homeOf(project))),
    mediaOf: (project) => fileMedia(homeOf(project)),
    measure: (project, matter) => (matter === "pictures" ? pictureBytesIn : commentBytesIn)(homeOf(project)),
    tallies: fileTallies(registry),
    probe: folderProbe(home, own),
    async check() {
      await registry.list("project");
    },
    close: async () => {},
  };
}

const SIZES = {
  pictures: "select sum(octet_length(bytes)) from maple_images where project = $1",
  words: "select sum(octet_length(body)) from maple_records where project = $1",
};

function onPostgres(databaseUrl: string, serving: boolean, onDamage: OnDamage): OwnStorage {
  const database = openDatabase(databaseUrl);
  const watch = branchWatcher(database);
  const { registry, stop } = postgresRegistry(database, { remembers: serving, onDamage });
  return {
    place: "PostgreSQL",
    registry,
    storeOf: ({ id }) => projectStore(database, watch, id),
    mediaOf: ({ id }) => postgresMedia(database, id),
    measure: async ({ id }, matter) =>
      Number((await database.query<{ sum: string | null }>(SIZES[matter], [id]))[0]?.sum),
    tallies: postgresTallies(database),
    probe: databaseProbe(database),
    async check() {
      await database.query("select 1");
    },
    close() {
      stop();
      return database.close();
    },
  };
}

function repositoryOf({ id, repository }: Project, token: string, apiUrl: string | undefined): GitHubRepository {
  if (repository) return openRepository({ ...ownerAndRepo(repository), token, apiUrl });
  throw new MapleError("no_repository", {
    problem: `This server keeps comments on GitHub, and the project ${id} has no repository.`,
    fix: `Give it one: maple serve project add ${id} --repo owner/name`,
  });
}

interface Options {
  /** False for a subcommand, which does one thing and ends, and whose user may be told of paths. */
  serving: boolean;
  log?: Log;
}

export function openStorage(settings: ServeSettings, cwd: string, { serving, log = logLine }: Options): TeamStorage {
  const { databaseUrl, ledger, bucket, githubApi, trustedAuthors } = settings;
  const report = troubleReporter(serving ? log : (_level, _event, fields) => console.error(messageOf(fields?.error)));
  const { tallies, probe, mediaOf, ...own } = databaseUrl
    ? onPostgres(databaseUrl, serving, report)
    : onFiles(cwd, report);
  const health = writeHealth(probe);
  // Kept, because they remember ETags, rate limits and their own resolves.
  const repositories = new Map<string | undefined, GitHubRepository>();
  const opened = new RecentMap<string, Store>(1_000);

  function onPullRequests(project: Project, token: string, pullRequest: number | undefined): Store {
    const repository = repositories.get(project.repository) ?? repositoryOf(project, token, githubApi);
    repositories.set(project.repository, repository);
    const store = ledgerStore(repository, { trustedAuthors, pullRequest }).withMedia(mediaOf(project));
    return withBoard(store, withLedgerClaims(own.storeOf(project).agents, store.agents));
  }

  const conceal: Conceal = (error, bytes) => {
    if (!serving) throw error;
    const shown = concealed(error);
    if (shown !== error) {
      report(error);
      health.noteFailure(shown.kind === "full" ? bytes : 0);
    }
    throw shown;
  };

  // Each project has a prefix of its own in the bucket.
  const bucketOf = ({ id }: Project) => bucket && { ...bucket, url: `${bucket.url}/${id}` };

  function open(project: Project, pullRequest: number | undefined): Store {
    const records = ledger ? onPullRequests(project, ledger.token, pullRequest) : own.storeOf(project);
    const inBucket = bucketOf(project);
    const store = inBucket ? records.withMedia(s3Media(inBucket)) : records;
    const warn = (warning: string) => log("warn", "change_incomplete", { project: project.id, warning });
    return serving ? discreetStore(store, conceal, warn) : store;
  }

  const guarded = concealing(conceal);
  // Pictures from before there was a bucket are still in the server's own storage.
  const measure: Measure = guarded(async (project, matter) => {
    const inBucket = matter === "pictures" && bucketOf(project);
    return (await own.measure(project, matter)) + (inBucket ? await pictureBytesInBucket(inBucket) : 0);
  });

  return {
    ...own,
    place: ledger ? "pull requests on GitHub" : own.place,
    registry: discreetRegistry(own.registry, conceal),
    measure,
    withinQuotas: openQuotas({ ...tallies, add: guarded(tallies.add) }, measure, log),
    checkHealth: guarded(() => own.check().then(health.check)),
    storeOf(project, pullRequest) {
      const key = `${project.id} ${project.repository} ${ledger && pullRequest}`;
      const store = opened.get(key) ?? open(project, pullRequest);
      opened.set(key, store);
      return store;
    },
  };
}
