import { accessRules } from "../serve/access-suite.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();

accessRules(async () => ({ DATABASE_URL: await cluster.createDatabase() }));
