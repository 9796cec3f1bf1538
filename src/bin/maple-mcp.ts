#!/usr/bin/env node
import { serveProject } from "../mcp/stdio.ts";

serveProject("mcp");
