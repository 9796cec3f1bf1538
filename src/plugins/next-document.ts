import type { ScriptAttributes } from "./overlay-script.ts";

/** The document that the Pages Router renders, unless the app has one with a `render` of its own. */
export const NEXT_DOCUMENT = /[\\/]next[\\/]dist[\\/]pages[\\/]_document\.js$/;

/** That module, with the overlay in its `<Head>`. Added by a page's own code, it would miss the first requests. */
export function documentWithScript(source: string, script: ScriptAttributes): string {
  return `${source}
;{
  const { Children, cloneElement, createElement } = require("react");
  const { Head, default: { prototype } } = module.exports;
  const { render } = prototype;
  const withScript = (head) =>
    cloneElement(head, {}, createElement("script", { ...${JSON.stringify(script)}, nonce: head.props.nonce }));
  prototype.render = function () {
    const html = render.call(this);
    return cloneElement(html, {}, Children.map(html.props.children, (part) => (part?.type === Head ? withScript(part) : part)));
  };
}
`;
}
