import type { WindowScope } from "../host.ts";
import { sendIfAllowed, type WriteGate } from "./gate.ts";
import { requestWrite } from "./write.ts";

/** A form's submission or a followed link, as it was at that moment. The page may change or remove its element. */
interface Departure {
  method: "GET" | "POST";
  url: string;
  body?: FormData | undefined;
  label?: string;
  /** Those of `CARRIED_ATTRIBUTES` that it has. */
  attributes: [name: string, value: string][];
}

/** The Navigation API, which some browsers lack. */
interface NavigateEventLike extends Event {
  navigationType: string;
  destination: { url: string; sameDocument: boolean };
  formData: FormData | null;
}

const CARRIED_ATTRIBUTES = ["target", "rel", "enctype", "accept-charset", "download"];
/** A navigation starts a task or two after it is asked for, and one into a new tab is never heard of. */
const RELEASE_MS = 1_000;

/** Addresses that the reviewer has just allowed. All windows share them, since a form can target a frame. */
const released = new Set<{ url: string }>();

const carried = (read: (name: string) => string | null): Departure["attributes"] =>
  CARRIED_ATTRIBUTES.flatMap((name) => {
    const value = read(name);
    return value === null ? [] : [[name, value]];
  });

// This reads attributes, since a field named `method` or `action` hides the property.
function submissionOf(form: HTMLFormElement, submitter?: HTMLElement | null): Departure | undefined {
  const read = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = read("method")?.toLowerCase();
  const action = read("action") || form.ownerDocument.URL;
  if (method === "dialog" || !form.isConnected || !URL.canParse(action, form.baseURI)) return undefined;
  const url = new URL(action, form.baseURI);
  const body = new FormData(form, submitter);
  if (method === "post") return { method: "POST", url: url.href, body, attributes: carried(read) };
  const pairs = [...body].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
  url.search = new URLSearchParams(pairs).toString();
  return { method: "GET", url: url.href, attributes: carried(read) };
}

function followingOf(event: MouseEvent): Departure | undefined {
  const link = event.composedPath().find((node): node is Element => (node as Element).matches?.("a[href],area[href]"));
  const href = link?.getAttribute("href");
  if (!link || !href || href.startsWith("#") || event.button > 1 || !URL.canParse(href, link.baseURI)) return undefined;
  const attributes = carried((name) => link.getAttribute(name));
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.button) attributes.push(["target", "_blank"]);
  return { method: "GET", url: new URL(href, link.baseURI).href, label: link.textContent, attributes };
}

/** Only after the app's last handler is it known whether the browser would act on an event. */
function afterApp(event: Event, act: () => void) {
  const done = new AbortController();
  const path = event.composedPath();
  for (const node of path) {
    const onLastStop = (heard: Event) => {
      const isLastStop = node === path.at(-1) || event.cancelBubble;
      if (heard === event && isLastStop && !event.defaultPrevented) act();
    };
    node.addEventListener(event.type, onLastStop, { signal: done.signal });
  }
  setTimeout(() => done.abort());
}

/** Holds a window's forms and links. The function that it returns listens in the window, or in a shadow root of it. */
export function holdNavigations(scope: WindowScope, gate: WriteGate): (root: EventTarget) => void {
  const { submit } = scope.HTMLFormElement.prototype;
  const { open } = scope;

  function noteRelease(url: string) {
    const release = { url };
    released.add(release);
    setTimeout(() => released.delete(release), RELEASE_MS);
  }

  /** Sends from an element of its own, so that the app's handlers do not run twice. */
  function depart({ method, url, body, attributes }: Departure) {
    const page = scope.document;
    const element = page.createElement(method === "POST" ? "form" : "a");
    const address = method === "POST" ? { method, action: url } : { href: url };
    for (const [name, value] of [...attributes, ...Object.entries(address)]) element.setAttribute(name, value);
    noteRelease(url);
    if (method === "GET") return element.click();
    element.addEventListener("formdata", (event) => {
      for (const [name, value] of body ?? []) (event as FormDataEvent).formData.append(name, value);
    });
    const holder = page.documentElement.appendChild(page.createElement("div"));
    holder.attachShadow({ mode: "closed" }).append(element);
    submit.call(element);
    setTimeout(() => holder.remove());
  }

  /** Whether it is held, so that the browser must not go on. */
  function holds(departure?: Departure): boolean {
    const answer =
      departure && gate.ask(requestWrite(departure.method, departure.url, departure.body, departure.label));
    if (answer) sendIfAllowed(answer, () => depart(departure));
    return Boolean(answer);
  }

  function onSubmit(event: Event) {
    // The browser submits nothing for an event that the page made itself.
    if (!event.isTrusted) return;
    const form = event.target as HTMLFormElement;
    afterApp(event, () => holds(submissionOf(form, (event as SubmitEvent).submitter)) && event.preventDefault());
  }

  function onClick(event: Event) {
    const departure = followingOf(event as MouseEvent);
    if (departure) afterApp(event, () => holds(departure) && event.preventDefault());
  }

  /** Catches what no listener heard: a script's navigation, or a form in a closed root that the parser made. */
  function onNavigate(event: Event) {
    const { navigationType, destination, formData, cancelable } = event as NavigateEventLike;
    if (!cancelable || destination.sameDocument || !["push", "replace"].includes(navigationType)) return;
    const release = [...released].find(({ url }) => url === destination.url);
    if (release && released.delete(release)) return;
    const hasFile = [...(formData?.values() ?? [])].some((value) => typeof value !== "string");
    const attributes: Departure["attributes"] = [["target", "_self"]];
    if (hasFile) attributes.push(["enctype", "multipart/form-data"]);
    if (holds({ method: formData ? "POST" : "GET", url: destination.url, body: formData ?? undefined, attributes })) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  scope.HTMLFormElement.prototype.submit = function () {
    if (!holds(submissionOf(this))) submit.call(this);
  };
  scope.open = (address = "", target = "_blank", features) => {
    const { baseURI } = scope.document;
    const url = address && URL.canParse(address, baseURI) && new URL(address, baseURI).href;
    const isHeld = url && holds({ method: "GET", url, attributes: [["target", target]] });
    return isHeld ? null : open.call(scope, address, target, features);
  };

  return (root) => {
    // A form's events stay inside its shadow root, and a closed root hides which link was pressed.
    root.addEventListener("submit", onSubmit, true);
    for (const type of ["click", "auxclick"]) root.addEventListener(type, onClick, true);
    (Reflect.get(scope, "navigation") as Partial<EventTarget> | undefined)?.addEventListener?.("navigate", onNavigate);
  };
}
