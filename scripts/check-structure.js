// Checks src/ against the table of layers in ARCHITECTURE.md, and that no exported type's name has two meanings.
// It runs on the project in the working directory.
import { layerFaults } from "./structure/layers.js";
import { readModules } from "./structure/modules.js";
import { typeNameFaults } from "./structure/type-names.js";

const modules = readModules();
const faults = [...layerFaults(modules), ...typeNameFaults(modules)];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
