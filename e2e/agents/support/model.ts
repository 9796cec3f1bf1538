import { listen } from "../../support/listen.ts";
import { MODEL_APIS } from "./model-apis.ts";
import { say } from "./steps.ts";

function eventStream(events) {
  const frames = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

/** What the client has added to the conversation since the model last spoke. */
function newsIn(history) {
  const news = history.slice(history.findLastIndex(({ from }) => from === "model") + 1);
  const textFrom = (sender) =>
    news
      .filter(({ from }) => from === sender)
      .map(({ text }) => text)
      .join("\n");
  return { prompt: textFrom("user"), result: textFrom("tool"), images: news.flatMap(({ images }) => images) };
}

function replyFor(step, tools) {
  if (!step.tool) return step;
  const tool = tools.find(({ name, namespace = "" }) => step.tool.test(name) || step.tool.test(namespace + name));
  return tool ? { tool, args: step.args } : say(`The client offers no tool like ${step.tool}.`);
}

/**
 * A model on loopback for all three clients, until the test ends. `script` is a list of steps (see steps.ts), which
 * each conversation plays from the top, or a function from a request to a step. With no step left, it says "Done."
 *
 * `requests` has each request of an agent's loop, in order:
 * - `client`, and `at`: the `Date.now()` of its arrival
 * - `conversation` and `turn`: how many conversations began before it, and how often the model has spoken in this one
 * - `prompt`, `result` and `images`: the words of the user or a hook, a tool's answer, and the pictures that are new
 * - `tools`, `history` and `body`: the names on offer, the whole conversation, and the JSON as it came
 */
export async function startModel(script = []) {
  const requests = [];
  let conversation = -1;

  async function stepFor(request) {
    let step = Array.isArray(script) ? script[request.turn] : script;
    while (typeof step === "function") step = await step(request);
    return step ?? say("Done.");
  }

  const url = await listen(async (incoming) => {
    const at = Date.now();
    const api = MODEL_APIS.find(({ path }) => path.test(new URL(incoming.url).pathname));
    if (!api || incoming.method !== "POST") return Response.json({}, { status: 404 });
    const body = await incoming.json();
    const { tools, history } = api.read(body);
    // A client asks for titles and summaries on the side, and offers no tools then.
    if (tools.length === 0) return eventStream(api.events(say("Review")));

    const turn = history.filter(({ from }) => from === "model").length;
    if (turn === 0) conversation++;
    const names = tools.map(({ name, namespace }) => (namespace ? `${namespace}.${name}` : name));
    const request = { client: api.client, at, conversation, turn, ...newsIn(history), tools: names, history, body };
    requests.push(request);
    const step = await stepFor(request);
    return step instanceof Response ? step : eventStream(api.events(replyFor(step, tools)));
  });
  return { url, requests };
}
