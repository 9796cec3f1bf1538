import { join } from "node:path";
import { tempDir } from "../../../e2e/support/repo.ts";
import { storeContract } from "../contract.test-suite.ts";
import { fileStoreAt } from "./store.ts";

storeContract(async () => fileStoreAt(join(tempDir(), ".maple")));
