import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Answer } from "../agent/answer.ts";
import type { Cursors } from "../agent/cursors.ts";
import type { Receipts } from "../agent/receipts.ts";
import type { ToolSession } from "../agent/session.ts";

export interface ToolCall {
  session: ToolSession;
  cursors: Cursors;
  receipts: Receipts;
  /** Aborts when the client cancels the call or goes away. */
  signal: AbortSignal;
  /** Says what the call is doing, if the client asked to hear. A long call also repeats this every 15 s. */
  progress(message: string): void;
}

export interface McpTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  run(input: z.infer<Input>, call: ToolCall): Promise<Answer>;
}

export const defineTool = <Input extends z.ZodObject>(tool: McpTool<Input>): McpTool => tool;

// To a client it is plain text, since not every model takes a union, but a bare number is understood too.
export const commentId = z
  .preprocess((given) => (typeof given === "number" ? String(given) : given), z.string())
  .describe("Its id or number");
export const branchName = z.string().optional().describe("Default: the current branch");
