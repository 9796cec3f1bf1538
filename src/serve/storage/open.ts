import { join, resolve } from "node:path";
import type { ServeSettings } from "../../config/serve.ts";
import { findRepository } from "../../git/repository.ts";
import { openDatabase } from "../../stores/postgres/database.ts";
import { branchWatcher } from "../../stores/postgres/watch.ts";
import { withBucket } from "./bucket-reviews.ts";
import { fileRegistry } from "./file-registry.ts";
import { fileReviews } from "./file-reviews.ts";
import { githubReviews } from "./github-reviews.ts";
import { postgresRegistry } from "./postgres-registry.ts";
import { postgresReviews } from "./postgres-reviews.ts";
import type { Project } from "./registry.ts";
import { DEFAULT_PROJECT, type Reviews, type Storage } from "./storage.ts";

function onFiles(cwd: string): Storage {
  const home = join(findRepository(cwd)?.mainRoot ?? resolve(cwd), ".maple");
  // No branch's folder begins with a dot.
  const own = join(home, ".server");
  const registry = fileRegistry(home, own);
  return {
    place: home,
    registry,
    reviews: ({ id }) => fileReviews(id === DEFAULT_PROJECT ? home : join(own, "reviews", id)),
    check: async () => void (await registry.list("project")),
    close: async () => {},
  };
}

function onPostgres(databaseUrl: string, serving: boolean): Storage {
  const database = openDatabase(databaseUrl);
  const watch = branchWatcher(database);
  const { registry, stop } = postgresRegistry(database, { remembers: serving });
  return {
    place: "PostgreSQL",
    registry,
    reviews: ({ id }) => postgresReviews(database, watch, id),
    check: async () => void (await database.query("select 1")),
    close() {
      stop();
      return database.close();
    },
  };
}

/** `serving` is false for a subcommand, which does one thing and ends. */
export function openStorage(settings: ServeSettings, cwd: string, { serving }: { serving: boolean }): Storage {
  const { databaseUrl, ledger, bucket } = settings;
  const own = databaseUrl ? onPostgres(databaseUrl, serving) : onFiles(cwd);
  // Kept, because a store on GitHub remembers ETags and rate limits.
  const opened = new Map<string, Reviews>();

  function open(project: Project): Reviews {
    const reviews = bucket ? withBucket(own.reviews(project), bucket, project.id) : own.reviews(project);
    return ledger ? githubReviews(settings, ledger.token, project, reviews) : reviews;
  }

  return {
    ...own,
    place: ledger ? "pull requests on GitHub" : own.place,
    reviews(project) {
      const key = `${project.id} ${project.repository}`;
      if (!opened.has(key)) opened.set(key, open(project));
      return opened.get(key) as Reviews;
    },
  };
}
