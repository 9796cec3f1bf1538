export const editorStyles = /* css */ `
.composer:has(~ .inspector),
.pins:has(~ .retype),
.pins.adjusting .pin {
  visibility: hidden;
}

.pins.adjusting .outline:not(.dashed) {
  outline: 1px dotted #ea580c;
  outline-offset: 3px;
}

.retype {
  z-index: 6;
  top: 0;
  left: 0;
  max-height: none;
  border-radius: 2px;
  box-shadow: 0 0 0 1px #fff, 0 0 0 3px #ea580c;
  animation: none;
}

.retype textarea {
  min-width: 24px;
  max-height: none;
  padding: 0;
  border: 0;
  border-radius: 2px;
  outline: 0;
  overflow: hidden;
  field-sizing: fixed;
}

.inspector {
  height: 356px;
}

.inspector .head {
  padding-bottom: 6px;
}

.inspector .head .primary {
  margin-left: 4px;
}

.inspector .body {
  flex: 1;
  gap: 4px;
  padding: 8px 8px 10px 14px;
}

.field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.field.row {
  display: flex;
  gap: 2px;
  margin-right: 6px;
}

.inspector .open-field {
  flex: 0 1 auto;
  display: flex;
  flex-direction: column;
  min-height: 76px;
  padding-bottom: 4px;
}

.field > .row {
  gap: 2px;
}

.field-name {
  flex: none;
  min-width: 96px;
  min-height: 30px;
  align-content: center;
  color: var(--muted);
}

.open-field .field-name,
.changed {
  color: var(--text);
  font-weight: 600;
}

.changed::after {
  content: "";
  display: inline-block;
  width: 5px;
  height: 5px;
  margin: 0 0 2px 4px;
  border-radius: 3px;
  background: var(--accent);
}

.inspector .field > .row > input {
  height: 30px;
  padding: 0 8px;
  text-overflow: ellipsis;
}

.inspector .field > .row > [type=color] {
  flex: none;
  width: 30px;
  margin: 0 6px 0 4px;
  padding: 0 2px;
  cursor: pointer;
}

.choices {
  display: flex;
  flex: none;
}

.choices label {
  position: relative;
  display: flex;
  align-items: center;
  min-height: 26px;
  border-radius: 6px;
  font-size: 12px;
  cursor: pointer;
}

.choices input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  border-radius: inherit;
  appearance: none;
  cursor: inherit;
}

.segments {
  padding: 2px;
  border-radius: 8px;
  background: var(--surface-soft);
}

.segments.grow,
.segments label {
  flex: 1;
  justify-content: center;
}

.segments label:has(:checked) {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--border);
  font-weight: 600;
}

.tabs {
  margin: 0 14px;
}

.sides {
  margin-right: 6px;
}

.sides i {
  width: 14px;
  height: 14px;
  border: 2px solid #8885;
  border-radius: 2px;
}

.offers {
  flex: 0 1 auto;
  flex-wrap: wrap;
  gap: 4px;
  min-height: 34px;
  padding: 1px;
  overflow: auto;
  overscroll-behavior: contain;
}

.offers label {
  gap: 2px;
  padding: 0 7px;
  box-shadow: inset 0 0 0 1px var(--border);
}

.offers .muted {
  margin-left: 2px;
  font-size: 11px;
}

.offers label:hover {
  background: var(--surface-soft);
}

.offers label:has(:checked) {
  box-shadow: inset 0 0 0 1.5px var(--accent);
}

.contrast {
  flex: none;
  padding: 8px 14px 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}

.passes {
  color: var(--success);
}

@media (pointer: coarse) {
  .choices label,
  .field-name,
  .inspector .field > .row > input {
    min-height: 36px;
  }

  .inspector {
    height: 400px;
  }
}

@media (max-width: 560px) {
  .composer:has(~ .retype) {
    visibility: hidden;
  }
}

@media (forced-colors: active) {
  .choices label:has(:checked) {
    outline: 2px solid;
  }
}
`;
