import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "../pick/geometry.ts";
import { blobOf, type CommentDraft, type DraftPicture, latestDraft, openDraft } from "../state/drafts.ts";
import { fitToDraw } from "../state/fit-picture.ts";
import { drawOn, notify, toast } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { focusComposer } from "../ui/focus.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { drawingStyles } from "./drawing-styles.ts";
import { type DrawingMark, type DrawingTool, paint } from "./marks.ts";
import { changePicture } from "./replace-picture.ts";
import { finishDrawing } from "./save-drawing.ts";

const TOOLS = { arrow: "Arrow", box: "Box", pen: "Pen", blur: "Blur" };
const DISCARDED = "Drawing discarded";
const LINE_PX = 3;
const KEY_STEP_PX = 12;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Draws on one of a draft's pictures. Only the result is kept, so what was blurred never leaves the browser. */
export function Drawing({ draft, picture }: { draft: CommentDraft; picture: DraftPicture }) {
  const { id: pictureId, marks = [] } = picture;
  useStyles(drawingStyles);
  const ref = useRef<HTMLCanvasElement>(null);
  const [bitmap, setBitmap] = useState<ImageBitmap>();
  const [tool, setTool] = useState<DrawingTool>("arrow");
  // The mark that is being made. Events can come faster than renders, so they read it from a ref.
  const growing = useRef<DrawingMark | undefined>(undefined);
  const [grown, setGrown] = useState<DrawingMark>();
  // Where the keyboard draws, as fractions of the picture's width and height.
  const [cursor, setCursor] = useState({ x: 0.5, y: 0.5 });
  const canvas = () => ref.current as HTMLCanvasElement;
  const close = () => drawOn(undefined);
  const isFinished = () => latestDraft(draft.id)?.pictures.some((each) => each.id === pictureId && each.finished);
  const setMarks = (next: DrawingMark[]) => isFinished() || changePicture(draft.id, pictureId, { marks: next });
  const linePx = ({ width }: ImageBitmap) => (LINE_PX * width) / canvas().clientWidth;
  const repaint = (all: DrawingMark[]) => bitmap && paint(canvas(), bitmap, all, linePx(bitmap));

  useLayoutEffect(() => {
    const loading = blobOf(pictureId).then((blob) => fitToDraw(blob as Blob));
    loading.then(setBitmap, () => {
      setMarks([]);
      close();
      notify("This picture cannot be opened. Remove it, and attach it again.");
    });
    return close;
  }, [pictureId]);
  useLayoutEffect(() => void repaint(grown ? [...marks, grown] : marks), [bitmap, picture.marks, grown]);
  // Saving a drawing takes a moment, and the reviewer may go straight on to write and send.
  useLayoutEffect(() => {
    if (picture.finished) focusComposer();
  }, [!picture.finished]);

  const scaled = ({ x, y }: Point) => ({ x: Math.round(x * canvas().width), y: Math.round(y * canvas().height) });
  const clamped = (x: number, y: number) => ({ x: Math.min(1, Math.max(0, x)), y: Math.min(1, Math.max(0, y)) });
  function positionOf({ clientX, clientY }: PointerEvent) {
    const { x, y, width, height } = canvas().getBoundingClientRect();
    return clamped((clientX - x) / width, (clientY - y) / height);
  }
  function grow(mark: DrawingMark | undefined) {
    growing.current = mark;
    setGrown(mark);
  }
  function begin(at: Point) {
    if (bitmap && !isFinished()) grow({ tool, points: [scaled(at)] });
  }
  function extend(at: Point) {
    const mark = growing.current;
    if (mark) grow({ ...mark, points: [...(mark.tool === "pen" ? mark.points : mark.points.slice(0, 1)), scaled(at)] });
  }
  /** Ends the mark that is being made, and gives all the marks. */
  function end(): DrawingMark[] {
    const mark = growing.current;
    grow(undefined);
    if (!mark || mark.points.length < 2) return marks;
    // Bringing a discarded drawing back would now replace this one.
    if (toast.peek()?.text === DISCARDED) toast.value = undefined;
    setMarks([...marks, mark]);
    return [...marks, mark];
  }
  function undo() {
    // Marks that were restored may have opened this view, which has to stay when the last of them is undone.
    drawOn(pictureId);
    setMarks(marks.slice(0, -1));
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const { clientWidth, clientHeight } = canvas();
      const next = clamped(
        cursor.x + (direction.x * KEY_STEP_PX) / clientWidth,
        cursor.y + (direction.y * KEY_STEP_PX) / clientHeight,
      );
      setCursor(next);
      extend(next);
    } else if (event.key === " ") {
      if (growing.current) end();
      else begin(cursor);
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      undo();
    } else {
      return;
    }
    event.preventDefault();
  }

  function finish() {
    const all = end();
    if (!all.length) close();
    else if (bitmap && !isFinished()) finishDrawing(draft.id, { ...picture, marks: all }, linePx(bitmap));
    if (isFinished()) focusComposer();
  }

  function cancel() {
    if (isFinished()) return;
    setMarks([]);
    close();
    const bringBack = () => {
      setMarks(marks);
      openDraft(draft.id);
    };
    if (marks.length) notify(DISCARDED, { label: "Undo", run: bringBack });
  }

  // Escape keeps the drawing, as it keeps a comment's words.
  return (
    <Card label="Draw on the picture" kind="drawing wide" modal onClose={finish}>
      <div class="head">
        {(Object.keys(TOOLS) as DrawingTool[]).map((name) => (
          <Button key={name} kind="quiet" aria-pressed={name === tool} onClick={() => setTool(name)}>
            <Icon name={name} />
            {TOOLS[name]}
          </Button>
        ))}
      </div>
      <div class="drawing-area">
        <div>
          {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: so that a screen reader passes the arrow keys on */}
          <canvas
            ref={ref}
            width={bitmap?.width}
            height={bitmap?.height}
            tabIndex={0}
            role="application"
            aria-label="The picture. Arrow keys move the pen, and Space starts and ends a mark."
            onKeyDown={onKeyDown}
            onPointerDown={(event) => {
              canvas().setPointerCapture(event.pointerId);
              begin(positionOf(event));
            }}
            onPointerMove={(event) => {
              if (event.buttons) extend(positionOf(event));
            }}
            onPointerUp={end}
            onPointerCancel={end}
          />
          <i class="drawing-cursor" style={`left:${cursor.x * 100}%;top:${cursor.y * 100}%`} />
        </div>
      </div>
      <div class="foot">
        <IconButton name="undo" label="Undo" disabled={!marks.length} onClick={undo} />
        <span class="grow" />
        <Button kind="quiet" onClick={cancel}>
          Cancel
        </Button>
        <Button kind="primary" onClick={finish}>
          Done
        </Button>
      </div>
    </Card>
  );
}
