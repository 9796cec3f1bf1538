import { pushBounded } from "../bounded.ts";
import type { EngineHost, SocketData, WindowScope } from "../host.ts";
import { frozen } from "./body.ts";
import type { WriteGate } from "./gate.ts";
import { heartbeatPrint, readMessage } from "./message.ts";
import { sendInOrder } from "./outbox.ts";
import { MESSAGE_VERB } from "./write.ts";

type PageSocket = WebSocket | RTCDataChannel;
type SendOnSocket = (this: never, data: never) => void;

const HOT_RELOAD_PATH = /^\/(_next|_nuxt)\/|(\b|_)(hmr|livereload|browser-sync|sockjs-node|ng-cli-ws)\b/;
const MAX_PRINTS = 100;

const isHotReload = (url: string, protocol: string) =>
  protocol.startsWith("vite-") || (URL.canParse(url) && HOT_RELOAD_PATH.test(new URL(url).pathname));
const isOpen = ({ readyState }: PageSocket) => readyState === WebSocket.OPEN || readyState === "open";

/** Holds what the reviewer's actions send over WebSockets and data channels, whenever those were opened. */
export function holdSockets(scope: WindowScope, gate: WriteGate, host: EngineHost): void {
  /** What the page has sent while the reviewer did nothing, and so would send anyway. */
  const unprompted: string[] = [];

  function sendFrame(socket: PageSocket, given: SocketData, send: SendOnSocket) {
    const url = "url" in socket ? socket.url : `the data channel ${socket.label}`;
    const { protocol } = socket;
    const { role, names } = readMessage(given, { url, protocol });
    const print = role === "unknown" && heartbeatPrint(given);
    const isHeartbeat = print && unprompted.includes(url + print);
    // These overtake whatever is held, or the server would hang up while the reviewer reads the question.
    if (role === "upkeep" || isHeartbeat || isHotReload(url, protocol) || !isOpen(socket)) {
      Reflect.apply(send, socket, [given]);
      return;
    }
    const body = frozen(given);
    let answer: Promise<boolean> | undefined;
    if (role === "write" || gate.activity.isRecent()) {
      const closed = new AbortController();
      const abort = () => closed.abort();
      answer = gate.ask({ verb: MESSAGE_VERB, target: url, names, body }, closed.signal);
      if (answer) socket.addEventListener("close", abort);
      answer?.then(() => socket.removeEventListener("close", abort));
    } else if (print) pushBounded(unprompted, url + print, MAX_PRINTS);
    sendInOrder(socket, () => isOpen(socket) && Reflect.apply(send, socket, [body]), answer);
  }

  for (const Socket of [scope.WebSocket, scope.RTCDataChannel]) {
    if (!Socket) continue;
    const { send, close } = Socket.prototype;
    // A page that sends and closes at once would otherwise leave nothing to decide about.
    Socket.prototype.close = function (this: PageSocket, ...reason: unknown[]) {
      sendInOrder(this, () => Reflect.apply(close, this, reason));
    };
    if (Socket === WebSocket) host.sendFrame = sendFrame;
    else {
      Socket.prototype.send = function (this: PageSocket, data: SocketData) {
        sendFrame(this, data, send);
      };
    }
  }
}
