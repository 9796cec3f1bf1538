export const baseStyles = /* css */ `
:root {
  color-scheme: light dark;
  --page: #f7f5f2;
  --card: #fff;
  --sunken: #f1eeea;
  --line: #e4dfd9;
  --ink: #1c1a19;
  --muted: #6b645e;
  --accent: #b93a16;
  --on-accent: #fff;
  --open: #9c3010;
  --open-bg: #fdebe3;
  --done: #1d6b3e;
  --done-bg: #e3f3e8;
  --waits: #6f4c00;
  --waits-bg: #fcf0cc;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #151312;
    --card: #201d1b;
    --sunken: #2a2624;
    --line: #37322f;
    --ink: #f3efeb;
    --muted: #aaa29b;
    --accent: #ff8a62;
    --on-accent: #1c1a19;
    --open: #ffab8d;
    --open-bg: #45241a;
    --done: #86d6a4;
    --done-bg: #1b3525;
    --waits: #f2cf72;
    --waits-bg: #3d3113;
  }
}
* {
  box-sizing: border-box;
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font:
    15px / 1.5 Inter,
    system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}
h1,
h2,
h3,
p,
ul,
ol,
figure {
  margin: 0;
  padding: 0;
}
h1 {
  font-size: 24px;
  line-height: 1.25;
  letter-spacing: -0.02em;
}
h2 {
  font-size: 17px;
  letter-spacing: -0.01em;
}
ul {
  list-style: none;
}
a {
  color: inherit;
}
code {
  font:
    0.88em ui-monospace,
    SFMono-Regular,
    Menlo,
    Consolas,
    monospace;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
.muted {
  color: var(--muted);
}
.small {
  font-size: 13px;
}
.stack {
  display: grid;
  gap: 12px;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
}
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 12px;
  align-items: center;
}
.grow {
  flex: 1 1 0;
  min-width: 0;
}
.clipped {
  min-width: 0;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.unseen {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}

.brand {
  display: inline-flex;
  gap: 8px;
  align-items: center;
  font-weight: 650;
  font-size: 17px;
  text-decoration: none;
}
.brand svg {
  width: 24px;
  height: 24px;
  fill: var(--accent);
}
header.bar {
  background: var(--card);
  border-bottom: 1px solid var(--line);
}
header.bar > div {
  display: flex;
  gap: 12px;
  align-items: center;
  white-space: nowrap;
}
header.bar > div > * {
  flex: none;
}
/* Only the name gives way, however long it is. */
header.bar > div > .viewer {
  display: flex;
  flex: 1 1 0;
  gap: 4px;
  justify-content: end;
  min-width: 0;
}
header.bar > div > a:not(.brand) {
  padding: 4px 0;
  font-size: 14px;
  font-weight: 600;
  text-decoration: none;
}
header.bar > div > a:not(.brand):hover {
  text-decoration: underline;
}
header.bar > div,
main.wide {
  max-width: 960px;
  margin: auto;
  padding: 12px 20px;
}
main.wide {
  padding-block: 32px 64px;
  gap: 28px;
}
main.narrow {
  max-width: 460px;
  margin: auto;
  padding: 14vh 20px 48px;
  gap: 20px;
}
main.narrow .brand {
  justify-self: center;
}
main.narrow .card {
  padding: 32px;
  gap: 18px;
}

.card {
  background: var(--card);
  border: 1px solid var(--line);
  border-radius: 12px;
  box-shadow: 0 1px 2px #0000000a;
}
.button {
  display: inline-block;
  padding: 6px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--card);
  color: inherit;
  font: inherit;
  font-size: 13px;
  font-weight: 600;
  text-align: center;
  text-decoration: none;
  cursor: pointer;
}
.button:hover {
  background: var(--sunken);
}
.button:disabled {
  opacity: 0.45;
  pointer-events: none;
}
.button.large {
  padding: 11px 16px;
  font-size: 15px;
}
.button.primary {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
}
.button.primary:hover {
  filter: brightness(1.08);
}
label {
  display: grid;
  gap: 6px;
  font-weight: 600;
  font-size: 14px;
}
input,
select,
textarea {
  width: 100%;
  min-width: 0;
  padding: 10px 12px;
  border: 1px solid var(--muted);
  border-radius: 8px;
  background: var(--card);
  color: inherit;
  font:
    16px / 1.3 Inter,
    system-ui,
    sans-serif;
}
textarea {
  display: block;
  line-height: 1.5;
  resize: vertical;
}
select {
  text-overflow: ellipsis;
}
::placeholder {
  color: var(--muted);
  opacity: 1;
}
input:is([type="checkbox"], [type="radio"]) {
  flex: none;
  width: 18px;
  height: 18px;
  margin: 2px 0 0;
  padding: 0;
  accent-color: var(--accent);
}
label:has(> input:is([type="checkbox"], [type="radio"])) {
  display: flex;
  gap: 10px;
  min-height: 24px;
  font-weight: 400;
  font-size: 15px;
  cursor: pointer;
}
label .muted {
  font-weight: 400;
}
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
legend {
  margin-bottom: 6px;
  padding: 0;
  font-weight: 600;
  font-size: 14px;
}
table {
  width: 100%;
  border-collapse: collapse;
  font-size: 14px;
}
th,
td {
  padding: 10px 16px;
  text-align: start;
}
th {
  color: var(--muted);
  font-size: 13px;
  font-weight: 600;
}
tbody tr {
  border-top: 1px solid var(--line);
}
hr {
  width: 100%;
  margin: 0;
  border: 0;
  border-top: 1px solid var(--line);
}
.notice {
  padding: 10px 14px;
  border-radius: 8px;
  background: var(--open-bg);
  color: var(--open);
  font-size: 14px;
}
.notice.done {
  background: var(--done-bg);
  color: var(--done);
}
.notice:empty {
  display: none;
}
.code {
  padding: 16px;
  border-radius: 10px;
  background: var(--sunken);
  font:
    600 28px ui-monospace,
    Menlo,
    Consolas,
    monospace;
  letter-spacing: 0.1em;
  text-align: center;
  user-select: all;
}
.pill {
  padding: 2px 9px;
  border-radius: 99px;
  background: var(--sunken);
  color: var(--muted);
  font-size: 12px;
  font-weight: 600;
  white-space: nowrap;
}
.pill.open {
  background: var(--open-bg);
  color: var(--open);
}
.pill.done {
  background: var(--done-bg);
  color: var(--done);
}
.pill.waits {
  background: var(--waits-bg);
  color: var(--waits);
}
.empty {
  padding: 36px 24px;
  text-align: center;
  color: var(--muted);
}

figcaption {
  margin-top: 4px;
}
summary {
  font-weight: 600;
  cursor: pointer;
}
/* The mark alone leaves room for a name. The word stays for screen readers. */
@media (max-width: 380px) {
  header.bar .brand {
    gap: 0;
    font-size: 0;
  }
}
@media (max-width: 700px) {
  header.bar > div,
  main.wide {
    padding-inline: 12px;
  }
  main.wide {
    padding-top: 20px;
    gap: 20px;
  }
  main.narrow {
    padding-top: 48px;
  }
  main.narrow .card {
    padding: 24px;
  }
}
`;
