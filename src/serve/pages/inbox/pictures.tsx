/** @jsxImportSource hono/jsx */
import type { Box } from "../../../review/anchor.ts";
import { closeUp, type Size } from "../../../review/close-up.ts";
import type { Comment } from "../../../review/comment.ts";
import { afterShots, isBesideScreenshot, isOnGitHub, isScreenshot, ownShots, type Shot } from "./shots.ts";

// A screenshot has a ring drawn around its element, so these only choose what part of it to show.

const THUMBNAIL = { width: 144, height: 90 };
/** Their widths are the least of the page that they show, so that a small element is not blown up. */
const CLOSE_UP = { alone: { width: 560, height: 180 }, paired: { width: 340, height: 200 } };
/** A screenshot up to this width is shown at its own size, and needs no close-up. */
const NARROW_PX = 600;
/** A close-up of more than this share of the width would only repeat the picture. */
const CLOSE_ENOUGH = 0.85;

const keyOf = ({ attachment }: Shot) => encodeURIComponent(attachment.key.replace(/\p{Cs}/gu, ""));
const addressOf = (project: string, shot: Shot) => `/inbox/${project}/media/${keyOf(shot)}`;

function partFor({ viewport, subject }: Shot, frame: Size): Box | undefined {
  if (!viewport || !subject) return undefined;
  const { box } = subject;
  const extra = Math.max(frame.width - box.width, 0);
  const part = closeUp(viewport, frame, {
    ...subject,
    box: { ...box, x: box.x - extra / 2, width: box.width + extra },
  });
  return Object.values(part).every(Number.isFinite) ? part : undefined;
}

/** It is an SVG because the page's policy allows no style attribute, and a view box can crop without one. */
function Cropped({ project, shot, part, label }: { project: string; shot: Shot; part: Box; label?: string }) {
  const viewBox = [part.x, part.y, part.width, part.height].map((value) => value.toFixed(1)).join(" ");
  return (
    <svg viewBox={viewBox} role={label && "img"} aria-label={label} aria-hidden={label ? undefined : "true"}>
      <image href={addressOf(project, shot)} {...shot.viewport} />
    </svg>
  );
}

export function Thumbnail({ project, comment }: { project: string; comment: Comment }) {
  const shot = ownShots(comment).find((each) => !isOnGitHub(each));
  if (!shot) return <span class="thumbnail none" />;
  const part = partFor(shot, THUMBNAIL);
  return (
    <span class="thumbnail">
      {part ? <Cropped project={project} shot={shot} part={part} /> : <img src={addressOf(project, shot)} alt="" />}
    </span>
  );
}

function Whole({ project, shot }: { project: string; shot: Shot }) {
  if (isOnGitHub(shot)) {
    return <a href={`https://github.com/user-attachments/assets/${keyOf(shot)}`}>A picture on GitHub</a>;
  }
  const address = addressOf(project, shot);
  return (
    <figure>
      <figcaption>{shot.caption}</figcaption>
      <a href={address} title="Open at full size">
        <img src={address} alt={shot.alt} loading="lazy" {...(shot.viewport ?? { width: 1280, height: 800 })} />
      </a>
    </figure>
  );
}

const isNarrow = ({ viewport }: Shot) => viewport !== undefined && viewport.width <= NARROW_PX;

/** One picture, or two to compare: close up where that helps, and then whole. */
export function Shots({ project, shots }: { project: string; shots: Shot[] }) {
  const isPair = shots.length === 2;
  const closeUps = shots.flatMap((shot) => {
    const part = !isNarrow(shot) && !isOnGitHub(shot) && partFor(shot, isPair ? CLOSE_UP.paired : CLOSE_UP.alone);
    return part && part.width <= CLOSE_ENOUGH * (shot.viewport?.width ?? 0) ? [{ shot, part }] : [];
  });
  const hasCloseUps = closeUps.length === shots.length;
  return (
    <>
      {hasCloseUps && (
        <div class={isPair ? "shots pair" : "shots"}>
          {closeUps.map(({ shot, part }) => (
            <figure>
              <figcaption>{shot.caption}, close up</figcaption>
              <Cropped project={project} shot={shot} part={part} label={`Close up: ${shot.caption}`} />
            </figure>
          ))}
        </div>
      )}
      <div class={isPair && !hasCloseUps ? "shots pair" : "shots"}>
        {shots.map((shot) => (
          <Whole project={project} shot={shot} />
        ))}
      </div>
    </>
  );
}

/** A comment's pictures. Its screenshot is beside that of the fix, or else beside the page as suggested. */
export function Pictures({ project, comment }: { project: string; comment: Comment }) {
  const { resolution } = comment;
  const own = ownShots(comment);
  const after = resolution && isBesideScreenshot(comment, resolution.at) ? afterShots(comment, resolution) : [];
  const screenshot = own.find(isScreenshot);
  const other = after[0] ?? own.find(({ attachment }) => attachment.suggested);
  const rest = [...own, ...after].filter((shot) => !(screenshot && other && [screenshot, other].includes(shot)));
  if (own.length + after.length === 0) return null;
  return (
    <section class="pictures" aria-label="Pictures">
      {screenshot && other && <Shots project={project} shots={[{ ...screenshot, caption: "Before" }, other]} />}
      {rest.map((shot) => (
        <Shots project={project} shots={[shot]} />
      ))}
    </section>
  );
}
