/** WebDriver names each key that types nothing by a private character. */
const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/** With no window manager, the window under the display's pointer has the focus, and that rests in the middle. */
const UNDER_POINTER = { x: 1395, y: 995 };

const DOWN = { type: "pointerDown", button: 0 };
const UP = { type: "pointerUp", button: 0 };
const moveTo = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
const keyAction = (type) => (key) => ({ type, value: KEYS[key] ?? key });

/** The part of Playwright's `Page` that these tests use, over a WebDriver session. */
export function webDriverPage(call) {
  const perform = (source) => call("POST", "/actions", { actions: [source] });
  const point = (...actions) =>
    perform({ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions });
  const strike = (actions) => perform({ type: "key", id: "keyboard", actions });
  const chord = (keys) => [...keys.map(keyAction("keyDown")), ...keys.toReversed().map(keyAction("keyUp"))];

  const page = {
    goto: (url) => call("POST", "/url", { url }),
    reload: () => call("POST", "/refresh", {}),
    /** Runs a function with one argument, or a script, and gives what it returns or resolves to. */
    evaluate: (code, argument = null) =>
      typeof code === "string"
        ? call("POST", "/execute/sync", { script: "return window.eval(arguments[0])", args: [code] })
        : call("POST", "/execute/sync", { script: `return (${code})(arguments[0])`, args: [argument] }),
    screenshot: async () => Buffer.from(await call("GET", "/screenshot"), "base64"),
    async setViewportSize({ width, height }) {
      const outer = await call("GET", "/window/rect");
      const inner = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
      const size = { width: width + outer.width - inner.width, height: height + outer.height - inner.height };
      await call("POST", "/window/rect", { ...size, ...UNDER_POINTER });
    },
    mouse: {
      move: (x, y) => point(moveTo(x, y)),
      down: () => point(DOWN),
      up: () => point(UP),
      click: (x, y) => point(moveTo(x, y), DOWN, UP),
      dblclick: (x, y) => point(moveTo(x, y), DOWN, UP, DOWN, UP),
    },
    keyboard: {
      type: (text) => strike([...text].flatMap((letter) => chord([letter]))),
      /** Such as `Control+Enter`. */
      press: (keys) => strike(chord(keys.split("+"))),
    },
  };
  return page;
}
