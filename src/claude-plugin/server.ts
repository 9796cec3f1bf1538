import { serveProjectOrRun } from "../work/run/serve.ts";

serveProjectOrRun("plugin-mcp");
