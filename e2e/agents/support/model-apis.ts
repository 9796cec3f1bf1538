// The three streaming APIs. `read` turns a request's body into the tools on offer and a flat history, whose entries
// are `{ from: "model" | "user" | "tool", text, images }`. `events` turns `{ text }` or `{ tool, args }` into a reply.
import { randomUUID } from "node:crypto";

const partsOf = (content) => (typeof content === "string" ? [{ text: content }] : (content ?? []));
const textOf = (content) =>
  partsOf(content)
    .flatMap(({ text }) => text ?? [])
    .join("\n");
const fromBase64 = (data) => Buffer.from(data.replace(/^data:.*?,/, ""), "base64");
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

function entry(from, content) {
  const images = partsOf(content).flatMap((part) => part.source?.data ?? part.image_url ?? part.inlineData?.data ?? []);
  return { from, text: textOf(content), images: images.map(fromBase64) };
}

const anthropic = {
  client: "claude",
  path: /\/v1\/messages$/,
  read: ({ tools = [], messages }) => ({
    tools: tools.map(({ name }) => ({ name })),
    history: messages.flatMap(({ role, content }) => {
      if (role === "assistant") return entry("model", content);
      return partsOf(content).map((part) =>
        part.type === "tool_result" ? entry("tool", part.content) : entry("user", [part]),
      );
    }),
  }),
  events({ text, tool, args }) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const message = { id: newId("msg"), type: "message", role: "assistant", model: "scripted", content: [], usage };
    const [block, delta, reason] = tool
      ? [
          { type: "tool_use", id: newId("toolu"), name: tool.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(args) },
          "tool_use",
        ]
      : [{ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"];
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: reason }, usage },
      { type: "message_stop" },
    ];
  },
};

const openai = {
  client: "codex",
  path: /\/responses$/,
  read: ({ tools = [], input }) => ({
    tools: tools.flatMap(({ type, name = type, tools: members }) =>
      members ? members.map((member) => ({ name: member.name, namespace: name })) : { name },
    ),
    history: input.map(({ type, role, content, output }) => {
      if (type?.endsWith("_output")) return entry("tool", output);
      return entry(role === "assistant" || type?.endsWith("_call") ? "model" : "user", content);
    }),
  }),
  events({ text, tool, args }) {
    const response = { id: newId("resp"), usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } };
    const item = tool
      ? { type: "function_call", call_id: newId("call"), ...tool, arguments: JSON.stringify(args) }
      : { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text }] };
    return [
      { type: "response.created", response },
      { type: "response.output_item.done", item },
      { type: "response.completed", response },
    ];
  },
};

function geminiEntry({ functionResponse, ...part }) {
  if (!functionResponse) return entry("user", [part]);
  const { response, parts = [] } = functionResponse;
  return entry("tool", [{ text: response.output ?? response.error }, ...parts]);
}

const google = {
  client: "gemini",
  path: /:streamGenerateContent$/,
  read: ({ tools = [], contents }) => ({
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => ({ name }))),
    history: contents.flatMap(({ role, parts }) => (role === "model" ? entry("model", parts) : parts.map(geminiEntry))),
  }),
  events({ text, tool, args }) {
    const parts = [tool ? { functionCall: { name: tool.name, args } } : { text }];
    return [
      {
        candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
        usageMetadata: { totalTokenCount: 20 },
      },
    ];
  },
};

export const MODEL_APIS = [anthropic, openai, google];
