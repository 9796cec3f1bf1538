/** The one script on the server's pages. It asks until GitHub has the code, then goes on. */
export const deviceScript = /* js */ `
const { deviceCode, userCode, interval, next } = document.querySelector("[data-device-code]").dataset;
document.querySelector("#github").addEventListener("click", () => navigator.clipboard?.writeText(userCode).catch(() => {}));
async function ask(seconds) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  const body = new URLSearchParams({ step: "poll", deviceCode });
  const response = await fetch("/sign-in", { method: "POST", body, headers: { accept: "application/json" } }).catch(() => {});
  const answer = await response?.json().catch(() => {});
  if (!answer || [429, 503].includes(response.status)) return ask(seconds + 1);
  if (answer.status === "pending") return ask(answer.interval ?? seconds);
  if (answer.status === "linked") return location.replace(next);
  document.querySelector("[role=alert]").textContent = answer.reason;
  document.querySelector("#waiting").remove();
}
ask(Number(interval));
`;
