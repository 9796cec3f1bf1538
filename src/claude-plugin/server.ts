import { serveProject } from "../mcp/stdio.ts";

serveProject("plugin-mcp");
