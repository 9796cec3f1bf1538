import { networkInterfaces } from "node:os";

const outside = Object.values(networkInterfaces()).flatMap((addresses) =>
  addresses.filter(({ internal }) => !internal),
);
if (outside.length > 0) {
  throw new Error(
    'The agents\' tests do not run where a client could reach the network. Run "npm run test:agents", or "node e2e/agents/support/isolated.js FILE" for one file.',
  );
}
