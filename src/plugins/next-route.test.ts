import { once } from "node:events";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { tempRepo } from "../../e2e/support/repo.ts";
import { startNextRoute } from "./next-route.ts";

it("keeps an idle connection past the six seconds after which Node would close it", async () => {
  const origin = await startNextRoute(tempRepo().dir, []);
  // As Next.js has it: a pool with no idle limit.
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  async function ask() {
    const request = get(`${origin}/api/maple/me`, { agent });
    const [response] = await once(request, "response");
    await once(response.resume(), "end");
    return { status: response.statusCode, reused: request.reusedSocket };
  }
  expect(await ask()).toEqual({ status: 200, reused: false });
  await sleep(6_500);
  expect(await ask()).toEqual({ status: 200, reused: true });
});
