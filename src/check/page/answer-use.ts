/** What an app did with a made-up answer. */
export type AnswerUse = "parsed" | "unwrapped" | "used";

/** What apps disagree on. */
export interface AnswerForm {
  /** How an answer says that all went well. */
  code: number;
  status: string;
  /** How many levels are objects before the first list. A schema turns down the wrong kind without reading it. */
  objectLevels: number;
}

interface MadeUpAnswers {
  /** Each answer is a JSON list of one text: this, and then the answer's number. */
  mark: string;
  form: AnswerForm;
}

/**
 * Runs before the page's scripts, and is sent as text, so it may use nothing from outside itself. Parsing a made-up
 * answer then gives a value that passes for any data: a list of one row, with any field, which prints as the mark.
 */
export function watchAnswerUse({ mark, form }: MadeUpAnswers): void {
  const key = Symbol.for("maple.answers");
  const host = window as { [key]?: { uses: Record<string, AnswerUse[]>; form: AnswerForm } };
  // The script of an earlier load runs again in a later one.
  if (host[key]) return void Object.assign(host[key], { form });
  const watch = { uses: {} as Record<string, AnswerUse[]>, form };
  host[key] = watch;

  /** Whatever walks all of a value must come to an end. */
  const MAX_ROW_DEPTH = 4;
  // An app's client looks at these in every answer, a beacon's too, and so do `await` and frameworks.
  const ABSENT = /^(then|err|errors?|error_?(code|message)|message|msg|constructor|__.*|\$\$.*)$/i;
  const ENVELOPE = /^(code|status|data|result|body|payload|json)$/;
  const TEXT_METHOD =
    /^(to(Upper|Lower)Case|trim|split|replace(All)?|charAt|substring|(starts|ends)With|localeCompare)$/;

  function note(text: string, use: AnswerUse) {
    watch.uses[text] = [...new Set([...(watch.uses[text] ?? []), use])];
  }

  function anyData(text: string, depth: number, objectLevels = 0): unknown {
    const row = depth < MAX_ROW_DEPTH ? anyData(text, depth + 1) : text;
    const fields = new Map<string, unknown>();
    return new Proxy<object>(objectLevels > 0 ? {} : [row], {
      get(target, name, self) {
        if (name === Symbol.toPrimitive || name === "toJSON") return () => text;
        if (typeof name === "symbol") return Reflect.get(target, name, self);
        // What the app has put there itself.
        if (Object.hasOwn(target, name) && name !== "0" && name !== "length") return Reflect.get(target, name);
        if (ABSENT.test(name)) return undefined;
        if (name === "ok" || name === "success") return true;
        note(text, ENVELOPE.test(name) ? "unwrapped" : "used");
        if (name === "code" || name === "status") return watch.form[name];
        if (name in target) return Reflect.get(target, name, self);
        if (name in Number.prototype) return () => text;
        if (TEXT_METHOD.test(name)) return Reflect.get(String.prototype, name).bind(text);
        if (!fields.has(name)) fields.set(name, anyData(text, depth, objectLevels - 1));
        return fields.get(name);
      },
    });
  }

  function swap(value: unknown): unknown {
    const text: unknown = Array.isArray(value) && value[0];
    if (typeof text !== "string" || !text.startsWith(mark)) return value;
    note(text, "parsed");
    return anyData(text, 0, watch.form.objectLevels);
  }

  const { parse } = JSON;
  JSON.parse = (...args) => swap(parse(...args));
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    return swap(await json.call(this));
  };
  const response = Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, "response");
  Object.defineProperty(XMLHttpRequest.prototype, "response", {
    get() {
      return swap(response?.get?.call(this));
    },
  });

  // The tab's storage and cookies go on to the next page, and into a kept login.
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (name, value) {
    if (!`${name}${value}`.includes(mark)) setItem.call(this, name, value);
  };
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  Object.defineProperty(Document.prototype, "cookie", {
    set(value) {
      if (!`${value}`.includes(mark)) cookie?.set?.call(this, value);
    },
  });
}
