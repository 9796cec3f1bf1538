#!/usr/bin/env node
import { serveProjectOrRun } from "../work/run/serve.ts";

serveProjectOrRun("mcp");
