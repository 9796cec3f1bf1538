// Posts comments through the built store and prints the id of each that was acknowledged.
import { writeSync } from "node:fs";
import { fileStore } from "../../dist/stores/file.js";

const count = Number(process.argv[2]);
const store = fileStore();
for (let n = 0; n < count; n++) {
  const seed = crypto.randomUUID().slice(-12);
  const draft = { body: `Comment ${n}`, anchor: {}, context: {} };
  const by = { id: "writer", name: "Writer" };
  const { comments } = await store.apply("feature", [{ type: "post", seed, draft, by, at: new Date().toISOString() }]);
  writeSync(1, `${comments[0].id}\n`);
}
