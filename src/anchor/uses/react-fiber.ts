export type FiberProps = Record<string, unknown>;

/** The fields of React's own record of a component that have been the same from version 17 to 19. */
export interface Fiber {
  type: unknown;
  elementType: unknown;
  key: string | null;
  memoizedProps: FiberProps | null;
  stateNode: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

export interface ReactElement {
  type: unknown;
  key: string | null;
  props: FiberProps;
}

export const isReactElement = (value: unknown): value is ReactElement =>
  typeof value === "object" && value !== null && "$$typeof" in value && "props" in value;

/** The value behind a lazy node, which holds a later part of a server's stream. Undefined until that has arrived. */
export function resolveLazy(value: unknown): unknown {
  if (typeof value !== "object" || !value || !("_payload" in value) || !value._payload) return value;
  const part = value._payload as { status?: string; value?: unknown };
  return part.status === "fulfilled" ? resolveLazy(part.value) : undefined;
}
