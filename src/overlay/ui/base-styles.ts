/** The colours, the resets, and the text, buttons and fields that every view uses. */
export const baseStyles = /* css */ `
section {
  color-scheme: light dark;
  --surface: light-dark(#fff, #242120);
  --surface-soft: light-dark(#f5f3f1, #322e2c);
  --border: light-dark(#e6e2df, #433e3b);
  --text: light-dark(#1c1a19, #f4f1ef);
  --muted: light-dark(#6b645f, #b3aba5);
  --accent: light-dark(#c2410c, #ff9d6b);
  --warning: light-dark(#854d0e, #f5c96b);
  --danger: light-dark(#b91c1c, #ffa199);
  --success: light-dark(#166f3d, #74d99f);
  --shadow: 0 0 0 1px light-dark(#0000001a, #fff2), 0 2px 6px #0001, 0 12px 36px light-dark(#0002, #0008);
  color: var(--text);
  -webkit-font-smoothing: antialiased;
}

* {
  box-sizing: border-box;
  scrollbar-width: thin;
}

[hidden] {
  display: none !important;
}

p,
h2,
h3,
ol,
ul {
  margin: 0;
  padding: 0;
  font-size: inherit;
  list-style: none;
}

button,
input,
select,
textarea {
  font: inherit;
  color: inherit;
}

button {
  border: 0;
  padding: 0;
  background: none;
  text-align: left;
}

button,
summary {
  cursor: pointer;
}

button:disabled {
  opacity: .45;
  cursor: default;
}

svg {
  flex: none;
}

:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}

.screen-reader-only {
  position: fixed;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}

.row,
.head,
.foot {
  display: flex;
  align-items: center;
  gap: 6px;
}

.grow,
.truncated {
  flex: 1;
  min-width: 0;
}

.truncated {
  overflow: hidden;
  white-space: nowrap;
  text-overflow: ellipsis;
  text-align: left;
}

.muted {
  color: var(--muted);
  font-size: 12px;
}

.note {
  padding: 8px 10px;
  border-radius: 8px;
  background: color-mix(in srgb, currentColor 9%, var(--surface));
  color: var(--warning);
  font-size: 12px;
}

.danger {
  color: var(--danger);
}

.button,
.icon {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: 30px;
  border-radius: 8px;
}

.button {
  padding: 0 12px;
  box-shadow: inset 0 0 0 1px var(--border);
  font-weight: 600;
  white-space: nowrap;
  text-decoration: none;
}

.button.quiet {
  box-shadow: none;
}

.icon {
  width: 30px;
  color: var(--muted);
}

:is(.button, .icon) svg {
  width: 16px;
  height: 16px;
}

:is(.button, .icon):hover:not(:disabled),
.icon:is([aria-pressed=true], [aria-expanded=true]) {
  background: var(--surface-soft);
  color: var(--text);
}

.button.primary {
  background: #c2410c;
  color: #fff;
  box-shadow: none;
}

.button.primary:hover:not(:disabled) {
  background: #a93709;
  color: #fff;
}

.link {
  min-height: 24px;
  color: var(--accent);
  font-weight: 600;
  white-space: nowrap;
}

.link:hover {
  text-decoration: underline;
}

textarea,
select,
input:not([type=checkbox], [type=radio], [type=range]) {
  min-width: 0;
  padding: 6px 10px;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
}

textarea {
  flex: none;
  width: 100%;
  max-height: 200px;
  resize: none;
  field-sizing: content;
}

input {
  accent-color: #c2410c;
}

::placeholder {
  color: var(--muted);
}

:is(textarea, select, input):focus-visible {
  outline-offset: -1px;
}

.dock button:hover {
  background: #fff2;
  cursor: pointer;
}

.dock button[aria-pressed=true] {
  background: #c2410c;
}

.dock button[aria-expanded=true] {
  background: #fff3;
}

.dock [data-count]:not([data-count=""])::after {
  content: attr(data-count);
}

[data-icon=working] {
  animation: turn 1s linear infinite;
}

@keyframes turn {
  to {
    rotate: 1turn;
  }
}

@keyframes enter {
  from {
    transform: translateY(4px);
  }
}

@media (pointer: coarse) {
  .button,
  .icon {
    height: 40px;
  }

  .icon {
    width: 40px;
  }

  /* iOS zooms in on a field whose text is smaller than 16px. */
  input,
  select,
  textarea {
    font-size: 16px;
  }
}

@media (max-width: 560px) {
  section {
    font-size: 14px;
  }
}

@media (prefers-reduced-motion: reduce) {
  * {
    animation: none !important;
    transition: none !important;
  }
}

@media (forced-colors: active) {
  .card,
  .notice,
  .pick-bar,
  .dock,
  .button,
  [aria-pressed=true] {
    border: 1px solid;
  }
}
`;
