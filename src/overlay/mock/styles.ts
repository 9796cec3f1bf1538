export const mockStyles = /* css */ `
.mock-frame {
  position: fixed;
  inset: 0;
  border: 3px solid #fbbf24;
}

.mock-banner {
  position: fixed;
  z-index: 3;
  top: 52px;
  right: 12px;
  left: 12px;
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 8px;
}

.mock-sign {
  position: fixed;
  z-index: 3;
  top: 0;
  left: 0;
  gap: 2px;
  max-width: min(520px, 100% - 12px);
  padding: 3px 4px 3px 12px;
  border-radius: 12px;
  background: #fbbf24;
  color: #1c1a19;
  box-shadow: 0 2px 8px #0003;
}

.mock-sign b {
  margin-right: 4px;
}

.mock-sign p {
  margin-right: 6px;
}

/* Where no spot is free, a press on the sign's words still reaches what is under them. */
.mock-sign button {
  flex: none;
  pointer-events: auto;
  height: 26px;
  padding: 0 9px;
  border-radius: 8px;
  font-weight: 600;
  outline-color: #1c1a19;
}

.mock-sign button:hover {
  background: #0002;
}

.mock-sign button:last-child {
  background: #1c1a19;
  color: #fff;
}

.mock-card {
  display: grid;
  gap: 10px;
  width: min(360px, 100%);
  padding: 12px 14px;
  border-radius: 14px;
  background: var(--surface);
  box-shadow: var(--shadow);
  overflow-wrap: anywhere;
  pointer-events: auto;
}

.mock-card:first-child {
  margin-top: 12px;
}

.mock-card .row {
  flex-wrap: wrap;
  justify-content: end;
}

.mock-card ul {
  font-family: ui-monospace, monospace;
  font-size: 12px;
}

.mock-card .unsettled button {
  pointer-events: none;
}

.picking .mock-sign button {
  pointer-events: none;
}

.picking .mock-sign,
.picking .mock-card {
  opacity: .4;
  pointer-events: none;
}

.mock-panel {
  flex: 1;
}

.mock-panel li {
  display: grid;
  gap: 6px;
  padding: 7px 0;
  border-bottom: 1px solid var(--border);
}

.mock-panel li .row {
  gap: 12px;
}

.mock-panel select {
  flex: none;
  width: 128px;
}

.mock-panel .chosen {
  border-color: var(--warning);
  background: color-mix(in srgb, #fbbf24 18%, var(--surface));
  font-weight: 600;
}

.mock-panel summary {
  padding: 4px 0;
  font-weight: 600;
  outline-offset: -2px;
}

.mock-panel details label {
  display: grid;
  gap: 3px;
  margin: 8px 0;
}

.mock-panel textarea {
  min-height: 54px;
}

.mock-foot {
  justify-content: space-between;
}

@media (pointer: coarse) {
  .mock-sign button {
    height: 36px;
  }
}

@media (forced-colors: active) {
  .mock-sign,
  .mock-card {
    border: 1px solid;
  }
}
`;
