import { afterAll, beforeAll } from "vitest";
import { startCluster } from "../../scripts/postgres.js";

/** A cluster for the test file, which its tests may crash and start again. */
export function clusterForFile() {
  const cluster = {};
  beforeAll(async () => {
    Object.assign(cluster, await startCluster());
  });
  afterAll(() => cluster.remove?.());
  return cluster;
}
