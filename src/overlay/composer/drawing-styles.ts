export const drawingStyles = /* css */ `
.drawing .head {
  padding-left: 8px;
}

.drawing .head .button {
  padding: 0 9px;
}

.drawing [aria-pressed=true] {
  background: var(--surface-soft);
  color: var(--accent);
}

.drawing-area {
  display: grid;
  place-items: center;
  min-height: 200px;
  padding: 16px;
  border-block: 1px solid var(--border);
  background: var(--surface-soft);
  overflow: hidden;
}

.drawing-area > div {
  position: relative;
  display: flex;
}

.drawing-area canvas {
  max-width: 100%;
  max-height: calc(100vh - 260px);
  border-radius: 2px;
  box-shadow: var(--shadow);
  cursor: crosshair;
  touch-action: none;
}

.drawing-cursor {
  position: absolute;
  display: none;
  width: 12px;
  height: 12px;
  margin: -6px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: #f0281e;
  pointer-events: none;
}

.drawing-area :focus-visible + .drawing-cursor {
  display: block;
}
`;
