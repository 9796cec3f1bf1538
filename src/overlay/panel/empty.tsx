import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../ui/icon.tsx";

interface Props {
  icon?: IconName;
  title: string;
  text?: string;
  children?: ComponentChildren;
}

/** Stands in for a list that has nothing in it, and says why and what to do next. */
export function Empty({ icon, title, text, children }: Props) {
  return (
    <div class="empty" role="status">
      {icon && (
        <span class="number open">
          <Icon name={icon} />
        </span>
      )}
      <b>{title}</b>
      <p>{text}</p>
      <div class="row">{children}</div>
    </div>
  );
}
