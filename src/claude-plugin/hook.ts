import { runHook } from "../hook/run.ts";

// The plugin's hook runs after every turn in every project. Half a configuration is reported once, by the server.
runHook({ quietIfNotSetUp: true });
