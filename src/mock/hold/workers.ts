import type { WindowScope } from "../host.ts";
import type { WriteGate } from "./gate.ts";
import { type MessageMeaning, readMessage } from "./message.ts";
import { hasLine, sendInOrder } from "./outbox.ts";
import { MESSAGE_VERB } from "./write.ts";

type PostArguments = [message: unknown, options?: Transferable[] | StructuredSerializeOptions];
type MessageSender = Pick<BroadcastChannel, "postMessage">;

/**
 * A worker's requests are out of the page's reach, unless its script is replaced, which changes its address and can
 * break it. So what is held is the message by which the reviewer's action reaches the worker.
 */
export function holdWorkerMessages(scope: WindowScope, gate: WriteGate): void {
  function hold(owner: MessageSender, heldRoles: MessageMeaning["role"][], { postMessage } = owner) {
    owner.postMessage = function (this: MessageSender, ...[message, options]: PostArguments) {
      const meaning = gate.activity.isRecent() && readMessage(message);
      const isHeld = meaning && heldRoles.includes(meaning.role);
      if (!isHeld && !hasLine(this)) return Reflect.apply(postMessage, this, [message, options]);
      // As the browser would, this copies the message and takes over what is transferred with it.
      const transfer = (Array.isArray(options) ? options : options?.transfer) ?? [];
      const copy = structuredClone({ message, transfer }, { transfer });
      // An editor or a map has dozens of harmless kinds of message, and one "Always send" should cover them all.
      const names = isHeld && meaning.role === "write" ? meaning.names : [];
      const answer = isHeld
        ? gate.ask({ verb: MESSAGE_VERB, target: "a worker", names, body: copy.message })
        : undefined;
      sendInOrder(this, () => Reflect.apply(postMessage, this, [copy.message, copy.transfer]), answer);
    };
  }

  const nativePort = { postMessage: scope.MessagePort.prototype.postMessage };
  for (const Kind of [scope.Worker, scope.ServiceWorker]) if (Kind) hold(Kind.prototype, ["write", "unknown"]);
  // Most of these lead to no worker, as the port of React's scheduler does not, so only a plain write is held.
  for (const Kind of [scope.MessagePort, scope.BroadcastChannel]) if (Kind) hold(Kind.prototype, ["write"]);

  const shared = scope.SharedWorker?.prototype;
  const portOf = shared && Object.getOwnPropertyDescriptor(shared, "port")?.get;
  if (!portOf) return;
  Object.defineProperty(shared, "port", {
    get() {
      const port: MessagePort = portOf.call(this);
      if (!Object.hasOwn(port, "postMessage")) hold(port, ["write", "unknown"], nativePort);
      return port;
    },
  });
}
