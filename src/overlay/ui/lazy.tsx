import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { closeViews, notify } from "../state/view.ts";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props>>();
  let loading = false;
  return (props) => {
    const Component = loaded.value;
    if (Component) return <Component {...props} />;
    if (loading) return null;
    loading = true;
    load().then(
      (component) => {
        loaded.value = component;
      },
      () => {
        loading = false;
        closeViews();
        notify("Maple cannot reach its server to open this.", { label: "Reload", run: () => location.reload() });
      },
    );
    return null;
  };
}
