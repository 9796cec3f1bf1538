import type { Page } from "playwright-core";
import { storyIn } from "../review/story.ts";

const MANAGER_CODE = 'link[href*="sb-manager/"], script[src*="sb-manager/"]';
const INDEX_TIMEOUT_MS = 20_000;

/** Runs in the manager's page. */
async function firstStoryId(timeoutMs: number): Promise<string | undefined> {
  const answer = await fetch("index.json", { signal: AbortSignal.timeout(timeoutMs) });
  const { entries }: { entries: Record<string, { id: string; type: string }> } = await answer.json();
  return Object.values(entries).find(({ type }) => type === "story")?.id;
}

/**
 * If the page is Storybook's manager, the address of the story that `asked` names, or else of the first one. The
 * manager's frame may fill only much later, and it often opens on a page of MDX, which has no sources.
 */
export async function storyToCheck(page: Page, asked: string): Promise<string | undefined> {
  if ((await page.locator(MANAGER_CODE).count()) === 0) return undefined;
  const id = storyIn(asked) ?? (await page.evaluate(firstStoryId, INDEX_TIMEOUT_MS).catch(() => undefined));
  if (!id) return undefined;
  const viewMode = new URL(asked).searchParams.get("path")?.startsWith("/docs/") ? "docs" : "story";
  return new URL(`iframe.html?${new URLSearchParams({ id, viewMode })}`, page.url()).href;
}
