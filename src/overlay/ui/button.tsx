import type { ButtonHTMLAttributes } from "preact";

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class"> & { kind?: string };

export function Button({ kind = "", ...rest }: Props) {
  return <button type="button" class={kind === "link" ? kind : `button ${kind}`} {...rest} />;
}
