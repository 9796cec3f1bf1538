export { createTRPCClient, httpBatchLink, httpBatchStreamLink, httpLink } from "@trpc/client";
export { default as superjson } from "superjson";
export { activeMock, installMock } from "../../src/mock/index.ts";

/** Both ways of asking, with one kind of answer. */
export const transports = {
  async fetch(url, init) {
    const response = await fetch(url, init);
    return { status: response.status, text: await response.text(), type: response.headers.get("content-type") };
  },
  xhr(url, { method = "GET", headers = {}, body, signal } = {}) {
    return new Promise((resolve, reject) => {
      const xhr = new XMLHttpRequest();
      xhr.open(method, url);
      for (const header of Object.entries(headers)) xhr.setRequestHeader(...header);
      xhr.onload = () =>
        resolve({ status: xhr.status, text: xhr.responseText, type: xhr.getResponseHeader("content-type") });
      xhr.onerror = () => reject(new TypeError("Failed"));
      xhr.onabort = () => reject(new DOMException("Aborted", "AbortError"));
      signal?.addEventListener("abort", () => xhr.abort());
      xhr.send(body);
    });
  },
};
