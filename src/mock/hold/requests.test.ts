import { expect, it } from "vitest";
import { trackActivity } from "./activity.ts";
import { holdRequests } from "./requests.ts";

it("lets Socket.IO connect by polling, and holds the events that it posts", async () => {
  const refusingGate = { activity: trackActivity(), ask: (write) => write && Promise.resolve(false) };
  const requests = holdRequests(refusingGate, async () => new Response("ok"));
  const post = (body) =>
    requests.fetch(new Request("https://shop.test/socket.io/?EIO=4&transport=polling", { method: "POST", body }));
  expect((await post("40")).ok).toBe(true);
  await expect(post('3\x1e42["ship",7]')).rejects.toThrow("not sent");
});
