// One chunk for all that shows sent comments, since whoever opens one of these soon opens the others.
export { MoveCard } from "../move/card.tsx";
export { MoveNotice } from "../move/notice.tsx";
export { followLink } from "../state/link.ts";
export { Thread } from "../thread/thread.tsx";
export { ClusterList } from "./cluster-list.tsx";
export { Panel } from "./panel.tsx";
