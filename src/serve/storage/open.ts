import { join } from "node:path";
import type { ServeSettings } from "../../config/serve.ts";
import { type GitHubRepository, openRepository, RecentMap } from "../../github/index.ts";
import { MapleError } from "../../review/error.ts";
import type { AgentBoard } from "../../stores/board.ts";
import { homeFor, SERVER_FOLDER } from "../../stores/file/folder.ts";
import { fileMedia } from "../../stores/file/media.ts";
import { fileStoreAt } from "../../stores/file/store.ts";
import { ledgerStore } from "../../stores/github/store.ts";
import { openDatabase } from "../../stores/postgres/database.ts";
import { postgresMedia } from "../../stores/postgres/media.ts";
import { projectStore } from "../../stores/postgres/store.ts";
import { branchWatcher } from "../../stores/postgres/watch.ts";
import { s3Media } from "../../stores/s3/media.ts";
import type { MediaStore, Store } from "../../stores/store.ts";
import { folderBoard, withLedgerClaims } from "./boards.ts";
import { fileRegistry } from "./file-registry.ts";
import { postgresRegistry } from "./postgres-registry.ts";
import { ownerAndRepo, type Project } from "./registry.ts";
import { DEFAULT_PROJECT, type TeamStorage } from "./storage.ts";

/** The server's own folder or database. */
interface OwnStorage extends Omit<TeamStorage, "checkHealth"> {
  /** Its place for a project's pictures alone, for when the comments are on GitHub. */
  mediaOf(project: Project): MediaStore;
}

/** `withMedia` makes a store anew from its records, which would bring back their own board. */
function withBoard(store: Store, agents: AgentBoard): Store {
  return { ...store, agents, withMedia: (media) => withBoard(store.withMedia(media), agents) };
}

function onFiles(cwd: string): OwnStorage {
  const home = homeFor(cwd);
  const own = join(home, SERVER_FOLDER);
  const homeOf = ({ id }: Project) => (id === DEFAULT_PROJECT ? home : join(own, "reviews", id));
  const registry = fileRegistry(home, own);
  return {
    place: home,
    registry,
    storeOf: (project) => withBoard(fileStoreAt(homeOf(project)), folderBoard(homeOf(project))),
    mediaOf: (project) => fileMedia(homeOf(project)),
    async check() {
      await registry.list("project");
    },
    close: async () => {},
  };
}

function onPostgres(databaseUrl: string, serving: boolean): OwnStorage {
  const database = openDatabase(databaseUrl);
  const watch = branchWatcher(database);
  const { registry, stop } = postgresRegistry(database, { remembers: serving });
  return {
    place: "PostgreSQL",
    registry,
    storeOf: ({ id }) => projectStore(database, watch, id),
    mediaOf: ({ id }) => postgresMedia(database, id),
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

/** `serving` is false for a subcommand, which does one thing and ends. */
export function openStorage(settings: ServeSettings, cwd: string, { serving }: { serving: boolean }): TeamStorage {
  const { databaseUrl, ledger, bucket, githubApi, trustedAuthors } = settings;
  const own = databaseUrl ? onPostgres(databaseUrl, serving) : onFiles(cwd);
  // Kept, because they remember ETags, rate limits and their own resolves.
  const repositories = new Map<string | undefined, GitHubRepository>();
  const opened = new RecentMap<string, Store>(1_000);

  function onPullRequests(project: Project, token: string, pullRequest: number | undefined): Store {
    const repository = repositories.get(project.repository) ?? repositoryOf(project, token, githubApi);
    repositories.set(project.repository, repository);
    const store = ledgerStore(repository, { trustedAuthors, pullRequest }).withMedia(own.mediaOf(project));
    return withBoard(store, withLedgerClaims(own.storeOf(project).agents, store.agents));
  }

  function open(project: Project, pullRequest: number | undefined): Store {
    const store = ledger ? onPullRequests(project, ledger.token, pullRequest) : own.storeOf(project);
    // Each project has a prefix of its own in the bucket.
    return bucket ? store.withMedia(s3Media({ ...bucket, url: `${bucket.url}/${project.id}` })) : store;
  }

  return {
    ...own,
    checkHealth: own.check,
    place: ledger ? "pull requests on GitHub" : own.place,
    storeOf(project, pullRequest) {
      const key = `${project.id} ${project.repository} ${ledger && pullRequest}`;
      const store = opened.get(key) ?? open(project, pullRequest);
      opened.set(key, store);
      return store;
    },
  };
}
