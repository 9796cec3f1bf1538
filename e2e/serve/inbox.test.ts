import { expect, it } from "vitest";
import { serveInProcess } from "./in-process.ts";
import { caller, PREVIEW, png } from "./team-server.ts";

it("lists branches and comments as text, and links only to the project's own previews", async () => {
  const { origin, token, guest } = await serveInProcess();
  const call = caller(origin, token);
  const branch = "<b>feature</b>";
  const own = await call.comment(branch, "<img src=x onerror=alert(1)>", {
    picture: png(),
    context: { url: `${PREVIEW}/cart` },
  });
  await call.comment(branch, "Script", { context: { url: "javascript:alert(1)" } });
  const { id } = await call.comment(branch, "Elsewhere", { context: { url: "https://stranger.test/" } });
  await call("PATCH", `/comments/${id}`, { resolution: { sha: "1111111", note: "First try" } });
  await call("PATCH", `/comments/${id}`, { status: "needs_reverify" });
  await call("PATCH", `/comments/${id}`, { status: "resolved" });

  const { open } = await guest();
  const [inbox, page] = [await open("/"), await open(`/inbox/shop?${new URLSearchParams({ branch })}`)];
  expect(inbox.text).toMatch(/&lt;b(&gt;|>)feature.*2 open/s);
  expect(page.text).toMatch(/Comment 3.*Had resolved this in 1111111: First try.*Marked as not fixed.*Resolved\./s);
  expect(page.text).toContain("&lt;img src=x");
  expect(inbox.text + page.text).not.toMatch(/<b>feature|<img src=x|href="javascript|href="https:\/\/stranger/);
  expect(decodeURIComponent(page.text.match(/href="[^"]*maple-comment[^"]*"/g).join())).toContain(
    `${PREVIEW}/cart?maple-comment=${own.id}`,
  );
  expect((await open(`/inbox/shop/media/${own.attachments[0].key}`)).headers.get("content-type")).toBe("image/png");
});
