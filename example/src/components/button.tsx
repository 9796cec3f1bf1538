import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  tone?: "plain" | "primary" | "danger";
}

export function Button({ tone = "plain", ...props }: Props) {
  return <button type="button" className={`button ${tone}`} {...props} />;
}
