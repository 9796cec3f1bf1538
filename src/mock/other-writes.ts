type Ask = (url: string) => Promise<boolean>;

// This reads attributes, since a field named `method` or `action` hides the property.
function postsTo(form: HTMLFormElement, submitter?: HTMLElement | null): string | undefined {
  const read = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  return read("method")?.toLowerCase() === "post"
    ? new URL(read("action") || location.href, form.baseURI).href
    : undefined;
}

/** Holds the writes that use neither fetch nor XMLHttpRequest: forms and beacons. */
export function holdOtherWrites(ask: Ask): void {
  const { submit, requestSubmit } = HTMLFormElement.prototype;
  const sendBeacon = navigator.sendBeacon.bind(navigator);
  let releasing = false;

  async function hold(event: SubmitEvent) {
    const form = event.target as HTMLFormElement;
    const url = postsTo(form, event.submitter);
    if (!url || event.defaultPrevented) return;
    event.preventDefault();
    if (!(await ask(url))) return;
    // A form ignores a submission that starts during another.
    await new Promise((later) => setTimeout(later));
    releasing = true;
    requestSubmit.call(form, event.submitter);
    releasing = false;
  }

  // Only after the app's last handler is it known whether the browser would post the form.
  function follow(event: SubmitEvent) {
    if (releasing) return event.stopImmediatePropagation();
    const done = new AbortController();
    for (const node of event.composedPath()) {
      const afterApp = (heard: Event) => {
        const isLastStop = node === window || event.cancelBubble;
        if (heard === event && isLastStop) hold(event);
      };
      node.addEventListener("submit", afterApp, { signal: done.signal });
    }
    setTimeout(() => done.abort());
  }

  async function sendIfAllowed(url: string, send: () => void) {
    if (await ask(url)) send();
  }

  addEventListener("submit", follow, true);
  HTMLFormElement.prototype.submit = function () {
    const url = postsTo(this);
    if (url) sendIfAllowed(url, () => submit.call(this));
    else submit.call(this);
  };
  navigator.sendBeacon = (url, data) => {
    sendIfAllowed(new URL(url, document.baseURI).href, () => sendBeacon(url, data));
    return true;
  };
}
