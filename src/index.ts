export { decideGate, type GateInput, type Verdict } from "./gate/verdict.ts";
export type { Anchor } from "./review/anchor.ts";
export type { Approval, Attachment, Author, Comment, Reply, Resolution } from "./review/comment.ts";
export type { CommentContext } from "./review/context.ts";
export type { Status } from "./review/status.ts";
export type { MediaStore, Store } from "./stores/store.ts";
