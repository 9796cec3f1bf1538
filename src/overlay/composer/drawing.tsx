import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "../pick/geometry.ts";
import { blobOf, type CommentDraft } from "../state/drafts.ts";
import { drawOn } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { Icon, IconButton } from "../ui/icon.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { drawingStyles } from "./drawing-styles.ts";
import { blurredAreas, type DrawingMark, type DrawingTool, paint } from "./marks.ts";
import { replacePicture } from "./replace-picture.ts";

const TOOLS = { arrow: "Arrow", box: "Box", pen: "Pen", blur: "Blur" };
const LINE_PX = 3;
const KEY_STEP_PX = 12;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Draws on one of a draft's pictures. Only the result is kept, so what was blurred never leaves the browser. */
export function Drawing({ draft, pictureId }: { draft: CommentDraft; pictureId: string }) {
  useStyles(drawingStyles);
  const ref = useRef<HTMLCanvasElement>(null);
  const [bitmap, setBitmap] = useState<ImageBitmap>();
  const [tool, setTool] = useState<DrawingTool>("arrow");
  const [marks, setMarks] = useState<DrawingMark[]>([]);
  const [growing, setGrowing] = useState(false);
  // Where the keyboard draws, as fractions of the picture's width and height.
  const [cursor, setCursor] = useState({ x: 0.5, y: 0.5 });
  const canvas = () => ref.current as HTMLCanvasElement;
  const close = () => drawOn(undefined);

  useLayoutEffect(() => {
    blobOf(pictureId)
      .then((blob) => createImageBitmap(blob as Blob))
      .then(setBitmap, close);
  }, [pictureId]);
  useLayoutEffect(() => {
    if (bitmap) paint(canvas(), bitmap, marks, (LINE_PX * bitmap.width) / canvas().clientWidth);
  }, [bitmap, marks]);

  const scaled = ({ x, y }: Point) => ({ x: x * canvas().width, y: y * canvas().height });
  const clamped = (x: number, y: number) => ({ x: Math.min(1, Math.max(0, x)), y: Math.min(1, Math.max(0, y)) });
  function positionOf({ clientX, clientY }: PointerEvent) {
    const { x, y, width, height } = canvas().getBoundingClientRect();
    return clamped((clientX - x) / width, (clientY - y) / height);
  }
  function begin(at: Point) {
    setGrowing(true);
    setMarks((all) => [...all, { tool, points: [scaled(at)] }]);
  }
  function extend(at: Point) {
    if (!growing) return;
    setMarks((all) =>
      all.map((mark) => (mark === all.at(-1) ? { ...mark, points: [...mark.points, scaled(at)] } : mark)),
    );
  }
  function end() {
    setGrowing(false);
    setMarks((all) => all.filter(({ points }) => points.length > 1));
  }
  const undo = () => setMarks(marks.slice(0, -1));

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
      if (growing) end();
      else begin(cursor);
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      undo();
    } else {
      return;
    }
    event.preventDefault();
  }

  async function finish() {
    const blob = marks.length && (await new Promise<Blob | null>((done) => canvas().toBlob(done)));
    if (blob) await replacePicture(draft.id, pictureId, blob, blurredAreas(marks, canvas()));
    close();
  }

  return (
    <Card label="Draw on the picture" kind="drawing wide" modal onClose={close}>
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
        <Button kind="quiet" onClick={close}>
          Cancel
        </Button>
        <Button kind="primary" onClick={finish}>
          Done
        </Button>
      </div>
    </Card>
  );
}
