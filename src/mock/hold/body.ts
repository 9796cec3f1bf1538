import { readJson } from "../json.ts";

export type BodyField = [name: string, value: string];

const MAX_FIELDS = 200;
const MAX_DEPTH = 8;
const MAX_TEXT_BYTES = 1_000_000;
const FORM_ENCODED = /^[^\s=&]+=[^\s&]*(&[^\s=&]+=[^\s&]*)*$/;
/** Socket.IO puts a packet's type, namespace and number before its JSON, and SignalR a separator after it. */
const FRAMED_JSON = /^(?:\d+-?(?:\/[^,]*,)?\d*)?([[{].*[\]}])\p{Cc}?$/su;

/** `instanceof` is false for what a frame made. */
const isA = <Name extends "ArrayBuffer" | "Blob" | "File" | "FormData" | "Request" | "URLSearchParams">(
  value: unknown,
  name: Name,
): value is (typeof globalThis)[Name]["prototype"] => Object.prototype.toString.call(value) === `[object ${name}]`;

export function bytesOf(data: unknown): Uint8Array<ArrayBuffer> | undefined {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  return isA(data, "ArrayBuffer") ? new Uint8Array(data) : undefined;
}

/** The JSON in a body or a socket's frame, or undefined. */
export const jsonIn = (text: string) => readJson(FRAMED_JSON.exec(text.trim())?.[1]);

/** A body as it is now. The page may fill the same object again while a write waits. */
export function frozen<Body>(body: Body): Body {
  if (isA(body, "URLSearchParams")) return new URLSearchParams(body) as Body;
  if (!isA(body, "FormData")) return (bytesOf(body)?.slice() ?? body) as Body;
  const copy = new FormData();
  for (const [name, value] of body) copy.append(name, value);
  return copy as Body;
}

function* leavesOf(value: unknown, path: string[]): Generator<BodyField> {
  const name = path.join(".");
  const bytes = bytesOf(value);
  // JSON is often sent inside a field of other JSON, and the names in it say which values are secret.
  const inner = typeof value === "string" ? jsonIn(value) : undefined;
  if (inner) yield* leavesOf(inner, path);
  else if (bytes) yield [name, `${bytes.length} bytes`];
  else if (isA(value, "File")) yield [name, `${value.name} (${value.size} bytes)`];
  else if (isA(value, "Blob")) yield [name, `${value.size} bytes`];
  else if (typeof value !== "object" || !value) yield [name, String(value)];
  else if (path.length < MAX_DEPTH) {
    const isForm = isA(value, "FormData") || isA(value, "URLSearchParams");
    for (const [key, child] of isForm ? value : Object.entries(value)) yield* leavesOf(child, [...path, key]);
  }
}

async function contentOf(body: unknown): Promise<unknown> {
  if (isA(body, "Request")) {
    const type = body.headers.get("content-type") ?? "";
    // Anything else may be a stream that never ends.
    return /form-data|urlencoded/.test(type) ? body.clone().formData() : undefined;
  }
  const isText = isA(body, "Blob") && /json|text|urlencoded/.test(body.type) && body.size <= MAX_TEXT_BYTES;
  const content = isText ? await body.text() : body;
  return typeof content === "string" && FORM_ENCODED.test(content) && !jsonIn(content)
    ? new URLSearchParams(content)
    : content;
}

/** What a body says, flattened, as in `["variables.id", "7"]`. */
export async function fieldsOf(body: unknown): Promise<BodyField[]> {
  const content = await contentOf(body).catch(() => undefined);
  const fields: BodyField[] = [];
  for (const field of content ? leavesOf(content, []) : []) {
    if (fields.push(field) === MAX_FIELDS) break;
  }
  return fields;
}
