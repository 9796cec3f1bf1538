/**
 * Whether a frame only opens a connection, keeps it alive or asks for data. It runs in pages and workers, as text, so
 * it can use nothing from outside itself.
 */
export function frameOnlyListens(data: unknown, operations: string[]): boolean {
  if (typeof data !== "string") return false;
  // Socket.IO's ping, pong, upgrade and connect, a bare heartbeat, and STOMP's commands.
  if (/^(2|3|2probe|5|40([/{].*)?|ping|pong|\n|(CONNECT|STOMP|SUBSCRIBE|UNSUBSCRIBE)\r?\n.*)$/s.test(data)) return true;
  const listening = [
    ...["connect", "hello", "auth", "authenticate", "ping", "pong", "heartbeat", "subscribe", "unsubscribe"],
    // GraphQL's two protocols, Phoenix and Supabase, Pusher, Meteor and Convex.
    ...["connection_init", "complete", "stop", "phx_join", "phx_leave", "access_token"],
    ...["pusher:subscribe", "pusher:unsubscribe", "pusher:ping", "pusher:pong", "sub", "unsub", "modifyqueryset"],
  ];

  function listens(text: string): boolean {
    const message = JSON.parse(text);
    // Phoenix sends its join's reference, its own reference, the topic, and then the event.
    if (Array.isArray(message)) return message.length === 5 && listening.includes(message[3]);
    const kind = message.type ?? message.event ?? message.command ?? message.msg ?? message.action;
    const { query, operationName, extensions } = message.payload ?? {};
    if (["subscribe", "start"].includes(kind) && message.id !== undefined && (query || extensions)) {
      return (
        operations.includes(operationName) ||
        (typeof query === "string" && !/(^|\})[\s,]*mutation\b/.test(query.replace(/#.*/g, "")))
      );
    }
    const isSignalR = (message.protocol && message.version && !kind) || (kind === 6 && data !== text);
    // Firebase's Realtime Database signs in, listens, stops listening and gets with these.
    const isFirebase = message === 0 || (message.t === "d" && ["auth", "q", "n", "g", "s"].includes(message.d?.a));
    // A bare verb with a record's id, as in `{"action":"unsubscribe","id":7}`, may mean a mailing list.
    const isCommand = "action" in Object(message) && /subscribe/.test(kind) && ("id" in message || "email" in message);
    return isSignalR || isFirebase || (!isCommand && listening.includes(String(kind).toLowerCase()));
  }

  try {
    // SignalR ends each of its messages with this character.
    const messages = data.split("\x1e").filter(Boolean);
    return messages.length > 0 && messages.every(listens);
  } catch {
    return false;
  }
}
