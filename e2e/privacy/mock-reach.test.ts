import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { openMocked, socketServer } from "./mocked-page.ts";

// This lets two peers on one page meet over loopback.
const newPage = useBrowser(["--allow-loopback-in-peer-connection"]);

/** Checks that what was just done has not reached the server, and that Send then brings exactly `expected`. */
async function expectHeld({ card, button, arrived, writes }, shown, expected) {
  await expect.poll(async () => writes.length || card(shown).count(), { message: shown }).toBe(1);
  expect(await arrived(), shown).toEqual([]);
  // Playwright's own actions would wait for ever for a navigation that the page has cancelled.
  await button(shown, "Send").evaluateAll(([send]) => send.click());
  await expect.poll(() => writes).toEqual([expected]);
  writes.length = 0;
}

it("holds forms in shadow roots of every kind, however they are submitted", async () => {
  const form = (name, attributes = "") =>
    `<form method="post" action="/do/${name}" ${attributes}><input name="id" value="7"><button>Go</button></form>`;
  const mocked = await openMocked(
    await newPage(),
    `<div id="declared" style="margin-top:300px"><template shadowrootmode="closed">
      <form method="post" action="/do/declared"><button name="id" value="7" style="width:100%;height:40px">Go</button></form>
    </template></div>${form("stopped", 'id="stopped" onsubmit="event.stopImmediatePropagation()"')}<script>
      function root(mode, markup, parent = document.body) {
        const made = parent.appendChild(document.createElement("div")).attachShadow({ mode });
        made.innerHTML = markup;
        return made;
      }
      const roots = {
        open: root("open", '${form("open")}'),
        closed: root("closed", '${form("closed", 'target="_blank"')}'),
        nested: root("closed", '${form("nested")}', root("open", "", root("closed", ""))),
        button: root("closed", '<form action="/search"><button formmethod="post" formaction="/do/button" name="id" value="7"></button></form>'),
        handled: root("closed", '${form("handled", 'onsubmit="event.preventDefault()"')}'),
      };
    </script>`,
  );
  const { page } = mocked;
  const ways = [
    ["open", "roots.handled.querySelector('button').click(); roots.open.querySelector('button').click()"],
    ["closed", "roots.closed.firstChild.requestSubmit()"],
    ["nested", "roots.nested.firstChild.submit()"],
    ["button", "roots.button.querySelector('button').click()"],
    ["late", `root("closed", '${form("late", 'target="_blank"')}').querySelector("button").click()`],
    ["stopped", "stopped.requestSubmit()"],
  ];
  for (const [name, script] of ways) {
    await page.evaluate(script);
    await expectHeld(mocked, `POST /do/${name}`, `POST /${name} id=7`);
  }
  const { x, y } = await page.evaluate("declared.getBoundingClientRect().toJSON()");
  await page.mouse.click(x + 20, y + 20);
  await expectHeld(mocked, "POST /do/declared", "POST /declared id=7");
  expect(await mocked.cards.count()).toBe(0);
});

const FRAME = `<form method="post" action="/do/form"><input name="id" value="7"></form><script>
  ways = {
    fetch: () => fetch("/do/fetch", { method: "POST", body: "id=7" }).catch(() => {}),
    xhr() { const xhr = new XMLHttpRequest(); xhr.open("POST", "/do/xhr"); xhr.send("id=7") },
    beacon: () => navigator.sendBeacon("/do/beacon", "id=7"),
    form: () => document.forms[0].requestSubmit(),
  };
</script>`;

it("holds what frames send, whenever and wherever they were made", async () => {
  const sockets = await socketServer();
  const mocked = await openMocked(
    await newPage(),
    `<iframe name="first" src="/frame"></iframe><iframe name="moving" src="/empty"></iframe><script>
      const add = (fields, parent = document.body) => parent.appendChild(Object.assign(document.createElement("iframe"), fields));
      const closed = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "closed" });
    </script>`,
    {
      "/frame": FRAME,
      "/outer": '<iframe name="nested" src="/frame"></iframe>',
      "/eager": '<script>fetch("/do/eager", { method: "POST" })</script>',
    },
  );
  const { page, decide, card } = mocked;
  await page.evaluate((srcdoc) => {
    add({ name: "late", src: "/frame" });
    add({ name: "inline", srcdoc });
    add({ src: "/outer" });
    add({ name: "shadowed", src: "/frame" }, closed);
    frames.moving.location = "/frame";
  }, FRAME);
  for (const name of ["first", "late", "inline", "nested", "shadowed", "moving"]) {
    await expect.poll(() => page.frame(name)?.evaluate("typeof ways").catch(String)).toBe("object");
    for (const way of name === "first" ? ["fetch", "xhr", "beacon", "form"] : ["fetch", "form"]) {
      await page.frame(name).evaluate(`void ways.${way}()`);
      await expectHeld(mocked, `POST /do/${way}`, `POST /${way} id=7`);
    }
  }

  await page.evaluate(() => void add({}).contentWindow.fetch("/do/borrowed", { method: "POST" }));
  await expectHeld(mocked, "POST /do/borrowed", "POST /borrowed");
  await page.evaluate(() => void add({ src: "/eager" }));
  await expectHeld(mocked, "POST /do/eager", "POST /eager");
  await page.evaluate(() => frames.moving.location.assign("/eager"));
  await expectHeld(mocked, "POST /do/eager", "POST /eager");
  await page.evaluate(() => {
    const form = Object.assign(document.createElement("form"), { method: "post", action: "/do/aimed", target: "late" });
    document.body.appendChild(form).submit();
  });
  await expectHeld(mocked, "POST /do/aimed", "POST /aimed");

  await page.frame("first").evaluate((url) => {
    const socket = new WebSocket(url);
    socket.onopen = () => ["delete 7", "ping"].map((frame) => socket.send(frame));
  }, sockets.url);
  await expect.poll(() => sockets.frames).toEqual(["ping"]);
  await decide("delete 7", "Send");
  await expect.poll(() => sockets.frames).toEqual(["ping", "delete 7"]);

  await page.frame("first").evaluate("void ways.fetch()");
  await card("/do/fetch").waitFor();
  await page.evaluate(() => document.querySelector("iframe").remove());
  await card("/do/fetch").waitFor({ state: "detached" });
});

it("holds a click's frames in their order, while the socket's upkeep and hot reload go on", async () => {
  const { frames, url } = await socketServer();
  const { page, decide, cards } = await openMocked(
    await newPage(),
    `<button id="act" style="margin-top:600px">Act</button><script>
      const socket = new WebSocket("${url}/live");
      const reload = new WebSocket("${url}/", "vite-hmr");
      const send = socket.send.bind(socket);
      const beat = (seq) => send(JSON.stringify({ op: 1, seq }));
      act.onclick = () => {
        for (const order of [7, 8, 9]) send(JSON.stringify({ op: 4, order }));
        beat(2);
        send('{"type":"subscribe","to":"orders"}');
        socket.close();
      };
    </script>`,
  );
  await page.waitForFunction("socket.readyState && reload.readyState");
  await page.evaluate("beat(1)");
  await page.getByText("Act").click();
  await expect
    .poll(() => frames)
    .toEqual(['{"op":1,"seq":1}', '{"op":1,"seq":2}', expect.stringContaining("subscribe")]);
  frames.length = 0;
  await page.evaluate(`reload.send('{"type":"custom"}')`);
  await expect.poll(() => frames.splice(0)).toEqual(['{"type":"custom"}']);
  expect(await cards.count()).toBe(3);

  await decide("order: 9", "Send");
  await decide("order: 8", "Discard");
  await decide("order: 7", "Send");
  await expect.poll(() => frames).toEqual(['{"op":4,"order":7}', '{"op":4,"order":9}', "closed"]);
});

it("holds what a click sends over a data channel", async () => {
  const { page, decide, card } = await openMocked(
    // Without this permission, the browser hides its addresses behind names that it announces on the network.
    await newPage({ permissions: ["microphone"] }),
    `<button id="act" style="margin-top:600px">Act</button><script>
      const peers = [new RTCPeerConnection(), new RTCPeerConnection()];
      const [near, far] = peers.map((peer) => peer.createDataChannel("board", { negotiated: true, id: 0 }));
      const heard = [];
      far.onmessage = ({ data }) => heard.push(data);
      act.onclick = () => ["card 7 to the bin", "ping"].map((text) => near.send(text));
      async function connect() {
        for (const [from, to] of [peers, peers.toReversed()]) {
          from.onicecandidate = ({ candidate }) => candidate?.address === "127.0.0.1" && to.addIceCandidate(candidate);
          const description = await (from === peers[0] ? from.createOffer() : from.createAnswer());
          await to.setRemoteDescription(description);
          await from.setLocalDescription(description);
        }
      }
      connect();
    </script>`,
  );
  await page.waitForFunction("near.readyState === 'open'");
  await page.getByText("Act").click();
  await card("Message to the data channel board").waitFor();
  await expect.poll(() => page.evaluate("heard")).toEqual(["ping"]);
  await decide("card 7 to the bin", "Send");
  await expect.poll(() => page.evaluate("heard")).toEqual(["ping", "card 7 to the bin"]);
});

it("holds what a click tells a worker, and not what the page tells it unprompted", async () => {
  const drop = '({ data }) => fetch("/do/" + data.by, { method: "POST", body: data.bytes })';
  const mocked = await openMocked(
    await newPage(),
    `<button id="act" style="margin-top:600px">Act</button><script>
      const targets = { worker: new Worker("/worker.js"), listener: new Worker("/listener.js") };
      const shared = new SharedWorker("/shared.js");
      navigator.serviceWorker.register("/worker.js");
      function tell(by) {
        const { buffer } = new TextEncoder().encode("id=7");
        targets[by].postMessage({ by, bytes: buffer }, [buffer]);
      }
      const channel = new BroadcastChannel("orders");
      act.onclick = () => (targets[next] ? tell(next) : channel.postMessage({ type: "delete", by: next, bytes: "id=7" }));
    </script>`,
    {
      "/listener.js": `self.channel = new BroadcastChannel("orders"); channel.onmessage = ${drop}`,
      "/worker.js": `onmessage = ${drop}`,
      "/shared.js": `onconnect = ({ ports }) => ports[0].onmessage = ${drop}`,
    },
  );
  const { page, writes } = mocked;
  await page.evaluate(async () => {
    Object.assign(targets, { shared: shared.port, service: (await navigator.serviceWorker.ready).active });
    tell("worker");
  });
  await expect.poll(() => writes.splice(0)).toEqual(["POST /worker id=7"]);
  for (const by of ["worker", "shared", "service", "channel"]) {
    await page.evaluate(`next = "${by}"`);
    await page.getByText("Act").click();
    await expectHeld(mocked, `by: ${by}`, `POST /${by} id=7`);
  }
});

it("holds a link or a GET that reads as an action, and follows any other", async () => {
  const mocked = await openMocked(
    await newPage(),
    `<a id="address" href="/do/orders/7/delete">7</a><a id="label" href="/do/o/8" target="_blank">Delete</a>
    <a id="refused" href="/do/orders/9/delete" onclick="return false">9</a><a id="plain" href="/do/orders/7">Order</a>
    <form action="/do/orders"><input name="action" value="delete"></form>`,
  );
  const ways = [
    ["refused.click(); address.click()", "GET /orders/7/delete"],
    ["label.click()", "GET /o/8"],
    ["document.forms[0].requestSubmit()", "GET /orders?action=delete"],
    ["void fetch('/do/orders/6/delete')", "GET /orders/6/delete"],
    ["void open('/do/orders/5/delete')", "GET /orders/5/delete"],
    ["location.assign('/do/logout')", "GET /logout"],
  ];
  for (const [script, request] of ways) {
    await mocked.page.evaluate(script);
    await expectHeld(mocked, request.replace(" ", " /do"), request);
  }
  await mocked.page.evaluate("plain.click()");
  await expect.poll(() => mocked.writes).toEqual(["GET /orders/7"]);
});
