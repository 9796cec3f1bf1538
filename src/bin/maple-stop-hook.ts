#!/usr/bin/env node
import { runHook } from "../hook/run.ts";

runHook();
