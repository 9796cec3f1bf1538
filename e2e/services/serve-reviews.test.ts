import { reviewRules } from "../serve/reviews-suite.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();

reviewRules(async () => ({ DATABASE_URL: await cluster.createDatabase() }));
