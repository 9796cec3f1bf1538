import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { smtpReceiver } from "../serve/receivers.ts";
import { startTeamServer } from "../serve/team-server.ts";
import { tempDir } from "../support/repo.ts";

function certificate() {
  const cwd = tempDir();
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", ...key, "-out", "cert.pem", ...subject], { cwd, stdio: "pipe" });
  const file = join(cwd, "cert.pem");
  return { file, pair: { key: readFileSync(join(cwd, "key.pem")), cert: readFileSync(file) } };
}

it.each([true, false])("uses https and smtps only with a certificate that it trusts (%s)", async (isTrusted) => {
  const { file, pair } = certificate();
  const smtp = await smtpReceiver({ ...pair, secure: true });
  const paths = [];
  const receiver = createServer(pair, (request, response) => response.end(String(paths.push(request.url))));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => receiver.close());
  const server = await startTeamServer({
    env: {
      ...smtp.env,
      MAPLE_SMTP_URL: smtp.env.MAPLE_SMTP_URL.replace("smtp:", "smtps:").replace("127.0.0.1", "localhost"),
      ...(isTrusted && { NODE_EXTRA_CA_CERTS: file }),
    },
  });
  await server.addProject("shop");
  const open = await server.owner();
  const url = `https://localhost:${receiver.address().port}/hook?a=b`;
  const { location } = await open("/projects/shop/notifications", { kind: "webhook", url, event: "agent.asked" });
  const id = new URL(location, server.origin).searchParams.get("id");
  const { text } = await open((await open("/projects/shop/notifications/test", { id })).location);
  await open("/inbox/shop/email", { address: "ann@team.test", event: "agent.asked" });

  expect(text).toContain(isTrusted ? "The test arrived" : "SELF_SIGNED_CERT");
  expect([paths, smtp.mails.length]).toEqual(isTrusted ? [["/hook?a=b"], 1] : [[], 0]);
});
