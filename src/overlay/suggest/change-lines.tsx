import { isAllowed } from "../../review/suggestion/allowed.ts";
import { styleLines } from "../../review/suggestion/names.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import { hexOf, isOpaque } from "../../suggestion/colour.ts";
import { IconButton } from "../ui/icon.tsx";

interface Props {
  suggestion: Suggestion;
  /** Takes back the words, or the styles that are named. */
  onRemove?(properties?: string[]): void;
}

export function Swatch({ colour }: { colour: string }) {
  return isAllowed("color", colour) ? <i class="swatch" style={{ backgroundColor: colour }} /> : null;
}

/** What is suggested for one element, a line for each change. */
export function ChangeLines({ suggestion: { text, styles }, onRemove }: Props) {
  const remover = (name: string, properties?: string[]) =>
    onRemove && <IconButton name="close" label={`Take back the ${name}`} onClick={() => onRemove(properties)} />;
  return (
    <ul class="change-lines">
      {text && (
        <li>
          <span class="change-name">words</span>
          <span class="grow" dir="auto">
            <del>{text.from}</del> <ins>{text.to}</ins>
          </span>
          {remover("words")}
        </li>
      )}
      {styleLines(styles).map(({ name, properties, from, to, token }) => (
        <li key={name}>
          <span class="change-name">{name === "display" ? "hidden" : name}</span>
          <span class="grow">
            {name !== "display" && (
              <>
                <del>{from.startsWith("okl") && isOpaque(from) ? hexOf(from) : from}</del>{" "}
                <ins title={to}>
                  {properties[0]?.endsWith("color") && <Swatch colour={to} />}
                  {token ?? to}
                </ins>
                {token && to.endsWith("px") && <span class="muted"> {to}</span>}
              </>
            )}
          </span>
          {remover(name === "display" ? "hiding" : name, properties)}
        </li>
      ))}
    </ul>
  );
}
