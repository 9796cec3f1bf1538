import { expect, it, onTestFinished, vi } from "vitest";
import { fieldsOf } from "./body.ts";
import { questionAbout } from "./question.ts";
import { requestWrite } from "./write.ts";

it("asks about the real record, and leaves out whatever could be a secret", async () => {
  vi.stubGlobal("location", new URL("https://shop.test"));
  onTestFinished(() => void vi.unstubAllGlobals());
  const body = JSON.stringify({ itemId: 4812, pin: "1234", sessionId: "5678", note: "fake" });
  const write = requestWrite("POST", "https://shop.test/invite/fake0Token/orders/7?id=9&otp=123456", body);
  expect(questionAbout(write, await fieldsOf(body)).split("\n")).toEqual([
    "This page shows mocked data. Send rest:POST /invite/…/orders/:id to the real server?",
    "",
    "POST /invite/…/orders/7?id=9&…",
    "itemId: 4812",
  ]);
});
