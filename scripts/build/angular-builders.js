import { writeFileSync } from "node:fs";

const option = (type, description, more) => ({ type, description, ...more });
const strings = { additionalProperties: { type: "string" } };
const either = (description, ...oneOf) => ({ description, oneOf });

/**
 * The Angular CLI takes a command's flags from its builder's schema, which has to be a file in this package. So this
 * names the flags and gives no defaults, and the builder has the installed Angular check them and fill in the rest.
 */
const DEV_SERVER = {
  description: "Angular's dev server, with Maple's overlay and route.",
  required: ["buildTarget"],
  properties: {
    buildTarget: option("string", "The target that builds the app, as project:target:configuration."),
    port: option("number", "The port to listen on."),
    host: option("string", "The host to listen on."),
    proxyConfig: option("string", "The file that lists proxies."),
    ssl: option("boolean", "Serve over HTTPS."),
    sslKey: option("string", "The key for HTTPS."),
    sslCert: option("string", "The certificate for HTTPS."),
    allowedHosts: either(
      "The host names to answer.",
      { type: "array", items: { type: "string" } },
      { type: "boolean" },
    ),
    disableHostCheck: option("boolean", "Answer every host name. Only @angular-devkit/build-angular has this."),
    define: option("object", "Global names, and the constants that replace them.", strings),
    headers: option("object", "Headers to add to each response.", strings),
    open: option("boolean", "Open the app in a browser.", { alias: "o" }),
    verbose: option("boolean", "Log more."),
    liveReload: option("boolean", "Reload the page after a change."),
    servePath: option("string", "The path at which the app is served."),
    hmr: option("boolean", "Replace templates and styles without a reload."),
    watch: option("boolean", "Build again after a change."),
    poll: option("number", "Look for changes at this interval, in milliseconds."),
    inspect: either("Open Node's inspector for server rendering.", { type: "string" }, { type: "boolean" }),
    prebundle: either("Have Vite bundle the app's packages ahead.", { type: "boolean" }, { type: "object" }),
  },
};

const BUILD = {
  description: "The app's own build, which with MAPLE_PREVIEW=1 becomes a preview with Maple's overlay.",
  required: ["buildTarget"],
  additionalProperties: false,
  properties: {
    buildTarget: DEV_SERVER.properties.buildTarget,
    route: option("string", "Where the overlay finds the route: a path, or a team server's address."),
    project: option("string", "The preview's project on a team server."),
  },
};

/** Writes the manifest that `builders` in package.json names, and each builder's schema. */
export function writeAngularBuilders() {
  const write = (file, data) => writeFileSync(`dist/angular/${file}`, `${JSON.stringify(data, null, 2)}\n`);
  const builders = {};
  for (const [name, schema] of Object.entries({ "dev-server": DEV_SERVER, build: BUILD })) {
    write(`${name}.json`, { $schema: "http://json-schema.org/draft-07/schema", type: "object", ...schema });
    builders[name] = { implementation: `./${name}.js`, schema: `./${name}.json`, description: schema.description };
  }
  write("builders.json", { builders });
}
