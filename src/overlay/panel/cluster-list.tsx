import { commentsById } from "../state/comments.ts";
import { draftOf } from "../state/drafts.ts";
import { openThread } from "../state/view.ts";
import { Card } from "../ui/card.tsx";
import { IconButton } from "../ui/icon.tsx";
import { reviewStyles } from "../ui/review-styles.ts";
import { useStyles } from "../ui/use-styles.ts";
import { DraftEntry, Entry } from "./entry.tsx";

export function ClusterList({ ids }: { ids: string[] }) {
  useStyles(reviewStyles);
  const title = `${ids.length} comments here`;
  const close = () => openThread(undefined);
  return (
    <Card label={title} kind="cluster" beside={ids[0]} onClose={close}>
      <div class="head">
        <h2 class="grow">{title}</h2>
        <IconButton name="close" label="Close the list" onClick={close} />
      </div>
      <ul class="rows scroll">
        {ids.map((id) => {
          const comment = commentsById.value.get(id);
          if (comment) return <Entry key={id} comment={comment} />;
          const draft = draftOf(id);
          return draft && <DraftEntry key={id} draft={draft} />;
        })}
      </ul>
    </Card>
  );
}
