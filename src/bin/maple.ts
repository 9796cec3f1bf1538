#!/usr/bin/env node
import { createProgram } from "../cli/program.ts";
import { printable } from "../review/describe.ts";
import { isMapleError } from "../review/error.ts";

// As in `maple list | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// Not awaited: a command's lazy chunk imports this one, and would wait for it for ever.
createProgram()
  .parseAsync()
  .catch((error) => {
    console.error(isMapleError(error) ? printable(error.message) : error);
    process.exitCode = 1;
  });
