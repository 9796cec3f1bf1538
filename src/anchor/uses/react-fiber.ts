export type Props = Record<string, unknown>;

/** The fields of React's own record of a component that have been the same from version 17 to 19. */
export interface Fiber {
  type: unknown;
  elementType: unknown;
  key: string | null;
  memoizedProps: Props | null;
  stateNode: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

export interface ReactElement {
  type: unknown;
  key: string | null;
  props: Props;
}

export const isReactElement = (value: unknown): value is ReactElement =>
  typeof value === "object" && value !== null && "$$typeof" in value && "props" in value;

/** What a server sent in a later part of its stream stands behind a lazy node. One that has not arrived is nothing. */
export function arrived(value: unknown): unknown {
  const part = typeof value === "object" && value && "_payload" in value && (value._payload as Props);
  if (!part) return value;
  return part.status === "fulfilled" ? arrived(part.value) : undefined;
}
