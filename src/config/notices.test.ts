import { expect, it } from "vitest";
import { isMailAddress, readMailSettings, readNoticeSettings } from "./notices.ts";

const mail = (url, from = "maple@example.com") => readMailSettings({ MAPLE_SMTP_URL: url, MAPLE_MAIL_FROM: from });

it.each([
  ["smtps://ann:pw@smtp.example.com", "implicit", 465],
  ["smtp://ann:pw@smtp.example.com", "required", 587],
  ["smtp://relay:25", "offered", 25],
  ["smtp://ann:pw@[::1]:1025", "none", 1025],
])("sends a password in the clear only on this machine: %s", (url, tls, port) => {
  expect(mail(url)).toMatchObject({ tls, port });
});

it.each(["https://a:hunter2@x.test", "smtp://a:hunter2@x.test?ignoreTLS=true", "smtp://a:hunter2%@x.test", "hunter2"])(
  "refuses %s without repeating it",
  (url) => {
    expect(() => mail(url)).toThrow(/^MAPLE_SMTP_URL is not(?!.*hunter2)/);
  },
);

it("needs one sender", () => {
  expect(mail("smtp://relay", '"Acme, Inc." <a@b.test>').from).toEqual({ name: "Acme, Inc.", address: "a@b.test" });
  expect(() => mail("smtp://relay", "")).toThrow("MAPLE_MAIL_FROM is not set");
  expect(() => mail("smtp://relay", "a@b.test, c@d.test")).toThrow("not one email address");
});

it("takes nothing but one address for an address", () => {
  const wrong = [
    "a@b.test\r\nBcc: c@d.test",
    "a@b.test\n",
    "a@b.test,c@d.test",
    "A <a@b.test>",
    "a%c@b.test",
    "a@",
    "",
  ];
  expect(wrong.filter(isMailAddress)).toEqual([]);
  expect(isMailAddress("ann.o'neil+maple@mail.example.co.uk")).toBe(true);
});

it("refuses a quiet period that is no number", () => {
  expect(() => readNoticeSettings({ MAPLE_NOTIFY_QUIET_SECONDS: "5s" })).toThrow("0.1 to 600");
});

it("takes 1, true, 0 and false for private networks, and refuses the rest", () => {
  const allows = (value) => readNoticeSettings({ MAPLE_NOTIFY_PRIVATE: value }).allowsPrivate;
  expect(["1", "true", "0", "false", ""].map(allows)).toEqual([true, true, false, false, false]);
  expect(() => allows("yes")).toThrow(/"yes".*Set it to 1/);
});
