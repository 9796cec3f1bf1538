// Loading this module shows, in the overlay's place, which browsers it needs. It runs in far older ones than those.
import oldest from "./oldest-browsers.json" with { type: "json" };

const DISMISSED = "maple:too-old";

const NOTICE_STYLE = `all: initial; position: fixed; z-index: 2147483647; right: 16px; bottom: 16px; box-sizing: border-box;
  max-width: 320px; padding: 12px 16px; border-radius: 12px; background: #1c1a19; color: #fff;
  font: 13px/1.45 system-ui, sans-serif`;
const BUTTON_STYLE = `display: block; margin: 8px 0 0; padding: 8px 12px; border: 1px solid; border-radius: 8px;
  background: none; color: inherit; font: inherit`;

/** A browser that blocks storage throws here, and then shows the notice on each page. */
function inTab<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function sayTooOld(): void {
  if (inTab((storage) => storage.getItem(DISMISSED)) || document.querySelector("maple-too-old")) return;
  const { chrome, firefox, safari } = oldest;
  const notice = document.createElement("maple-too-old");
  notice.setAttribute("role", "status");
  notice.lang = "en";
  notice.style.cssText = NOTICE_STYLE;
  notice.textContent =
    "This browser is too old for Maple, so you cannot comment here. " +
    `Use Chrome or Edge ${chrome}, Firefox ${firefox}, Safari or iOS ${safari}, or a later version.`;
  const close = notice.appendChild(document.createElement("button"));
  close.style.cssText = BUTTON_STYLE;
  close.textContent = "Close";
  close.onclick = () => {
    notice.remove();
    inTab((storage) => storage.setItem(DISMISSED, "1"));
  };
  document.documentElement.appendChild(notice);
}

sayTooOld();
