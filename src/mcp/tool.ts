import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Answer } from "../agent/answer.ts";
import type { Cursors } from "../agent/cursors.ts";
import type { Workspace } from "../local/workspace.ts";

export interface ToolCall {
  workspace: Workspace;
  cursors: Cursors;
  /** Aborts when the client cancels the call or goes away. */
  signal: AbortSignal;
  /** Says what the call is doing, if the client asked to hear. A long call also repeats this every 15 s. */
  progress(message: string): void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  run(input: z.infer<Input>, call: ToolCall): Promise<Answer>;
}

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool;

export const commentId = z.string();
export const branchName = z.string().optional().describe("Default: the branch checked out");
