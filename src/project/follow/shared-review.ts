import { branchConfig, configuredBranches } from "../../git/branch-config.ts";
import { branchLog, heirOf } from "../../git/branch-log.ts";
import type { Repository } from "../../git/repository.ts";
import { gitSync } from "../../git/run.ts";
import type { Store } from "../../stores/store.ts";
import { CHOICE_KEY, choiceIn } from "./choice.ts";
import type { Doubt, Leads } from "./setting.ts";
import { choiceCommand, quoted } from "./wording.ts";

interface Choices {
  store: Store;
  repository: Repository;
  /** Git's configuration. */
  text: string;
}

/** The present name of the branch that one has chosen, or else its own. */
function chosenBy({ repository, text }: Choices, branch: string): string {
  const chosen = choiceIn(branchConfig(repository, branch, text)) || branch;
  if (chosen === branch || branchLog(repository, branch)?.formerNames.some(({ name }) => name === chosen))
    return branch;
  return branchLog(repository, chosen) ? chosen : (heirOf(repository, chosen)?.branch ?? chosen);
}

/** A branch, the one that it has chosen, and so on. Of branches that chose each other, the first by name is last. */
function chainOf(choices: Choices, branch: string): string[] {
  const chain: string[] = [];
  let next = branch;
  for (; !chain.includes(next); next = chosenBy(choices, next)) chain.push(next);
  const circle = chain.splice(chain.indexOf(next));
  return [...chain, ...circle.sort().reverse()];
}

/** A branch that was deleted, or never fetched, may still have a review. */
async function isKnown({ store, repository }: Choices, name: string): Promise<boolean> {
  if (branchLog(repository, name)) return true;
  const refs = gitSync(repository.root, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes") ?? "";
  if (refs.split("\n").some((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "") === name)) return true;
  const { comments, pullRequest, unreadable } = await store.read(name);
  return comments.length > 0 || !!pullRequest || !!unreadable;
}

function unknownChoice(branch: string, chosen: string): Doubt {
  return {
    message: `Git's setting ${CHOICE_KEY} gives the branch ${quoted(branch)} the review of ${quoted(chosen)}, but no branch and no review has that name, so Maple ignores it. Set it to the branch that is meant. If ${quoted(branch)} is other work, run ${choiceCommand(branch, branch)}.`,
  };
}

/** Branches that share a review by choice all get the same sources in the same order, so they see the same. */
export async function sharedLeads(
  choices: Choices,
  branch: string,
  alone: (branch: string) => Promise<Leads>,
): Promise<Leads> {
  const own = await alone(branch);
  const chain = chainOf(choices, own.log ? branch : own.sources[0].branch);
  const [end = branch, chooser] = chain.toReversed();
  const isMistyped = chooser !== undefined && !(await isKnown(choices, end));
  const owner = isMistyped ? chooser : end;
  const doubt = isMistyped ? unknownChoice(chooser, end) : undefined;
  const joiners = configuredBranches(choices.text)
    .filter((name) => name !== owner && chainOf(choices, name).includes(owner))
    .sort();
  if (joiners.length === 0) return { ...own, doubt };

  const { sources } = await alone(owner);
  for (const name of joiners) {
    for (const source of (await alone(name)).sources) {
      if (!sources.some((each) => each.branch === source.branch)) sources.push({ ...source, joins: true });
    }
  }
  return { ...own, sources, doubt };
}
