import { expect, it } from "vitest";
import { expectAccessible, middleOf } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { openMocked } from "./mocked-page.ts";

const newPage = useBrowser();

async function open(body = "") {
  const mocked = await openMocked(await newPage(), body);
  const send = (method, url, json?) =>
    mocked.page.evaluate(
      ([method, url, body]) =>
        void fetch(url, { method, body, headers: { "content-type": "application/json" } }).catch(() => {}),
      [method, `/do${url}`, JSON.stringify(json)],
    );
  return { ...mocked, send };
}

it("shows and decides each write by its real address, and Always send covers no other", async () => {
  const { page, send, decide, card, arrived, writes } = await open();
  for (const url of ["/orders/7", "/orders/8", "/orders?id=9", "/orders?id=10"]) await send("DELETE", url);
  await card("1 more waiting").waitFor();
  await expectAccessible(page, "held writes");
  await decide("DELETE /do/orders/7 is held", "Send");
  await decide("DELETE /do/orders?id=9 is held", "Always send");
  await expect.poll(() => writes.length).toBe(2);
  for (const url of ["/orders?id=11", "/orders?id=9", "/orders/7"]) await send("DELETE", url);
  await expect.poll(() => writes.length).toBe(3);
  await decide("1 more waiting", "Discard all");
  expect(await arrived()).toEqual(["DELETE /orders/7", "DELETE /orders?id=9", "DELETE /orders?id=9"]);
});

it("tells apart writes to one address by their bodies, and shows no secret", async () => {
  const typed = ["plainly", "fake", "words"].join("-");
  const { send, decide, cards, arrived, writes } = await open(`<input type="password" value="${typed}">`);
  const same = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, note: `It is ${typed}`, auth: { value: "fake-inner" } };
  const query = "mutation Drop($id: ID) { drop(id: $id) }";
  for (const id of [7, 8]) await send("POST", "/graphql?token=fake-token", { query, variables: { ...same, id } });
  await send("POST", "/trpc/user.save", { pwd: "fake-pwd", auth: { value: "fake-inner" }, note: typed });
  await expect.poll(() => cards.count()).toBe(3);
  const shown = (await cards.allInnerTexts()).join();
  expect(shown).toContain("POST /do/graphql?token=REDACTED Drop is held");
  expect(shown).not.toContain("fake");
  await decide("variables.id: 8", "Send");
  await expect.poll(() => writes.length).toBe(1);
  expect(await arrived()).toEqual([expect.stringContaining('"id":8')]);
});

it("releases one write for a double click, and none that took its place just before a click", async () => {
  const { page, send, button, decide, card, arrived, writes } = await open();
  for (const id of [7, 8]) await send("DELETE", `/orders/${id}`);
  for (const id of [8, 7]) await button(`orders/${id}`, "Send").hover();
  const { x, y } = await middleOf(button("orders/7", "Send"));
  // With the clock stopped, each click comes at once, however slow this machine is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.dblclick(x, y, { delay: 30 });
  await expect.poll(() => writes.length).toBe(1);
  expect(await middleOf(button("orders/8", "Send"))).toEqual({ x, y });
  await decide("orders/8", "Discard");

  await send("DELETE", "/orders/9");
  await card("orders/9").waitFor();
  await page.mouse.click(x, y);
  expect(await arrived()).toEqual(["DELETE /orders/7"]);
  await page.clock.runFor(1_000);
  await page.mouse.click(x, y);
  await expect.poll(() => writes).toEqual(["DELETE /orders/7", "DELETE /orders/9"]);
});

it("sends what it showed, although the page has filled the form or the data again", async () => {
  const { page, decide, cards, writes } = await open('<form method="post" action="/do/drop"><input name="id"></form>');
  await page.evaluate(async () => {
    const [form] = document.forms;
    const data = new URLSearchParams({ id: "5" });
    const xhr = new XMLHttpRequest();
    xhr.open("POST", "/do/xhr");
    xhr.send(data);
    await fetch("/later");
    data.set("id", "6");
    for (const id of ["7", "8"]) {
      form.elements.id.value = id;
      form.requestSubmit();
    }
    form.remove();
  });
  await expect.poll(() => cards.count()).toBe(3);
  await decide("id: 5", "Send");
  await expect.poll(() => writes.length).toBe(1);
  await decide("id: 7", "Send");
  await expect.poll(() => writes).toEqual(["POST /xhr id=5", "POST /drop id=7"]);
  expect(await cards.count()).toBe(1);
});
