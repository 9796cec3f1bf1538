import { isRecord } from "../../review/recipe.ts";
import { writeJson } from "../json.ts";
import { graphqlCall } from "../protocols/graphql.ts";
import { bytesOf, jsonIn } from "./body.ts";

/** What a message for a socket or a worker is for, as far as the message itself says. */
export interface MessageMeaning {
  /** `upkeep` opens a connection, keeps it alive, subscribes or reads. */
  role: "upkeep" | "write" | "unknown";
  names: string[];
}

interface MessageChannelInfo {
  url?: string;
  protocol?: string;
}

/** The fields in which protocols and apps say what a message is. */
const NAMING_FIELDS = ["type", "event", "action", "command", "cmd", "op", "method", "msg", "target", "kind", "t"];
const NAME = /^[a-z][a-z_.:/-]{0,39}$/i;
/** Whole names, without case or punctuation, so that `pusher:ping` is here and `pingCustomer` is not. */
const UPKEEP_NAMES = [
  ...["ping", "pong", "heartbeat", "hb", "keepalive", "pusherping", "pusherpong"],
  ...["hello", "handshake", "init", "connect", "connectioninit", "connectionparams"],
  ...["auth", "authenticate", "identify", "token", "accesstoken", "protocol", "version"],
  ...["subscribe", "unsubscribe", "sub", "unsub", "pushersubscribe", "pusherunsubscribe", "modifyqueryset"],
  ...["join", "joinroom", "leaveroom", "phxjoin", "phxleave", "subscriptionstop"],
];
const WRITE_WORDS = ["mutation", "create", "insert", "add", "update", "save", "delete", "remove", "destroy", "archive"];

/** Every packet of Engine.IO but its messages, and of those Socket.IO's connect, disconnect and acknowledgement. */
const SOCKET_IO_UPKEEP = /^([0-356]|4[013])/;
const STOMP_UPKEEP = /^(CONNECT|STOMP|SUBSCRIBE|UNSUBSCRIBE|DISCONNECT)\r?\n/;
const MQTT_PUBLISH = 3;
const SIGNALR_PING = '{"type":6}\x1e';
/** A frame of Phoenix is `[joinRef, ref, topic, event, payload]`. */
const PHOENIX = { length: 5, topicAt: 2, eventAt: 3 };

const UPKEEP: MessageMeaning = { role: "upkeep", names: [] };

const isUpkeepName = (name: string) => UPKEEP_NAMES.includes(name.replace(/[^a-z]/gi, "").toLowerCase());
const isWriteName = (name: string) =>
  name.split(/[^a-zA-Z]|(?<=[a-z])(?=[A-Z])/).some((word) => WRITE_WORDS.includes(word.toLowerCase()));

function named(values: unknown[]): MessageMeaning {
  const texts = values.filter((value) => typeof value === "string");
  const names = texts.filter((text) => NAME.test(text));
  if (names.some(isWriteName)) return { role: "write", names };
  return { role: names.length && texts.every(isUpkeepName) ? "upkeep" : "unknown", names };
}

function readRecord(message: Record<string, unknown>, channel: MessageChannelInfo): MessageMeaning {
  const { type, method, payload, params } = message;
  const isOperation = (type === "subscribe" || type === "start") && isRecord(payload);
  const operation = isOperation ? graphqlCall(payload, "POST") : undefined;
  if (operation) return operation.writes ? { role: "write", names: [operation.key.replace("graphql:", "")] } : UPKEEP;
  if (channel.protocol?.startsWith("graphql")) {
    // An operation that cannot be read here may be a mutation.
    if (isOperation) return { role: /\bmutation\b/.test(writeJson(payload)) ? "write" : "unknown", names: [] };
    return UPKEEP;
  }
  const isTrpc = isRecord(params) && typeof params.path === "string";
  if (isTrpc && (method === "query" || method === "subscription")) return UPKEEP;
  if (isTrpc && method === "mutation") return { role: "write", names: [`${params.path}`] };
  const keys = Object.keys(message);
  if (keys.length && keys.every(isUpkeepName)) return UPKEEP;
  return named(NAMING_FIELDS.map((field) => message[field]));
}

function readList(list: unknown[], channel: MessageChannelInfo): MessageMeaning {
  const isPhoenix = list.length === PHOENIX.length && typeof list[PHOENIX.topicAt] === "string";
  if (isPhoenix && typeof list[PHOENIX.eventAt] === "string") return named([list[PHOENIX.eventAt]]);
  // An event's name and then its arguments, as in Socket.IO.
  if (typeof list[0] === "string" && NAME.test(list[0])) return named([list[0]]);
  // A batch, as tRPC and SockJS send.
  const parts = list.map((part) => (Array.isArray(part) ? named([]) : readMessage(part, channel)));
  if (parts.length && parts.every(({ role }) => role === "upkeep")) return UPKEEP;
  const names = [...new Set(parts.flatMap((part) => part.names))];
  return { role: parts.some(({ role }) => role === "write") ? "write" : "unknown", names };
}

export function readMessage(data: unknown, channel: MessageChannelInfo = {}): MessageMeaning {
  const bytes = bytesOf(data);
  if (bytes) {
    const isMqttUpkeep = channel.protocol?.startsWith("mqtt") && (bytes[0] ?? 0) >> 4 !== MQTT_PUBLISH;
    return !bytes.length || isMqttUpkeep ? UPKEEP : named([]);
  }
  if (Array.isArray(data)) return readList(data, channel);
  if (isRecord(data)) return readRecord(data, channel);
  if (typeof data !== "string") return named([]);
  if (!data.trim() || data === SIGNALR_PING || STOMP_UPKEEP.test(data)) return UPKEEP;
  if (/[?&]EIO=/.test(channel.url ?? "") && SOCKET_IO_UPKEEP.test(data)) return UPKEEP;
  const json = jsonIn(data);
  if (json) return readMessage(json, channel);
  // The first word of plain text may be a command, as in `delete 7`. Any other is somebody's words, and no name.
  const meaning = named([/[a-z_]+/i.exec(data)?.[0]]);
  if (meaning.role === "write") return meaning;
  return meaning.role === "upkeep" && /^\W*\w+(\W+\S+)?\s*$/.test(data) ? UPKEEP : named([]);
}

const MAX_HEARTBEAT_LENGTH = 200;
const CLOCK_OR_COUNTER =
  /\d{10,}(\.\d+)?|\d{4}-\d\d-\d\dT[\d:.]+|(?<="(seq|sequence|ts|time|ref|count|n|d)":"?)[\d.]+/g;

/** The same for two beats of an app's own heartbeat, which differ only in a clock or a counter. */
export function heartbeatPrint(data: unknown): string | undefined {
  const bytes = bytesOf(data);
  if (bytes) return bytes.length <= MAX_HEARTBEAT_LENGTH ? bytes.join() : undefined;
  const isShort = typeof data === "string" && data.length <= MAX_HEARTBEAT_LENGTH;
  return isShort ? data.replace(CLOCK_OR_COUNTER, "") : undefined;
}
