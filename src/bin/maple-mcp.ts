#!/usr/bin/env node
import { serveProject } from "../mcp/stdio.ts";
import { enterRun } from "../work/run/run-file.ts";
import { toolsOfRun } from "../work/run/tools.ts";

const run = enterRun();
serveProject("mcp", run && toolsOfRun(run));
