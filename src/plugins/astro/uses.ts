import { ASTRO_USE_PROP, USE_END, USE_PREFIX } from "../../review/use.ts";

interface Destination {
  write(chunk: unknown): void;
}

interface Rendering {
  render(destination: Destination): void | Promise<void>;
}

type RenderComponent = (
  result: unknown,
  name: string,
  component: unknown,
  props: Record<string, unknown>,
  slots?: unknown,
) => Rendering | Promise<Rendering>;

/** The comment of a use inside this one counts too, since an element follows it. */
const FIRST_TAG = new RegExp(`<(!doctype|!--!${USE_PREFIX}|[a-z][\\w-]*)`, "i");
/** Comments around these would lie outside what the client router swaps, and stay there for the next page. */
const WHOLE_DOCUMENT = /^(!doctype|html|head|body)$/i;
const ENDS_COMMENT = /--!?>/;

/** Minifiers keep a comment that starts with an exclamation mark. */
const comment = (text: string) => `<!--!${text}-->`;

/** Astro's own markup is a subclass of String. Other objects are instructions to the renderer. */
const isMarkup = (chunk: unknown) => typeof chunk === "string" || chunk instanceof String;

/**
 * Puts a component's output between two comments, but only if it has an element. Plain text may be meant for a `<title>`,
 * and an app may test whether a slot rendered anything.
 */
function betweenComments(rendering: Rendering, use: string): Rendering {
  return {
    render(destination) {
      let isMarked: boolean | undefined;
      const watched = {
        write(chunk: unknown) {
          const tag = isMarked === undefined && isMarkup(chunk) ? FIRST_TAG.exec(`${chunk}`)?.[1] : undefined;
          if (tag) isMarked = !WHOLE_DOCUMENT.test(tag);
          if (tag && isMarked) destination.write(comment(use));
          destination.write(chunk);
        },
      };
      const end = () => (isMarked ? destination.write(comment(USE_END)) : undefined);
      const pending = rendering.render(watched);
      return pending ? pending.then(end) : end();
    },
  };
}

/** Astro's `renderComponent`, but it turns the tagger's prop into comments, so that no component receives it. */
export function recordingUses(renderComponent: RenderComponent): RenderComponent {
  return (result, name, component, { [ASTRO_USE_PROP]: use, ...props }, slots) => {
    const rendering = renderComponent(result, name, component, props, slots);
    if (typeof use !== "string" || ENDS_COMMENT.test(use)) return rendering;
    if ("then" in rendering) return rendering.then((ready) => betweenComments(ready, use));
    return betweenComments(rendering, use);
  };
}
