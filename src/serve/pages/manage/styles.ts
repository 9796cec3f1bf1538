export const manageStyles = /* css */ `
.section {
  gap: 16px;
  padding: 20px;
  scroll-margin-top: 16px;
}
.section summary {
  margin: 0;
  font-size: 14px;
  font-weight: 600;
}
.section details[open] > summary {
  margin-bottom: 12px;
}
.heading > .grow {
  flex-basis: 280px;
}
.fields {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
  align-items: end;
}
.fields > label {
  flex: 1 1 220px;
}
.fields > .short {
  flex: 0 1 110px;
}
.fields > .whole {
  flex: 1 1 100%;
}
.fields > .button.large {
  padding-block: 9px;
}
.entries:empty {
  display: none;
}
.entries > li {
  padding-block: 10px;
  border-top: 1px solid var(--line);
}
.entries > li > .grow {
  flex-basis: 150px;
}
.entries > li:last-child {
  border-bottom: 1px solid var(--line);
}
.entries:last-child:not(.padded) > li:last-child {
  padding-bottom: 0;
  border-bottom: 0;
}
.entries.padded > li {
  padding: 13px 20px;
  border-bottom: 0;
}
.entries.padded > li:first-child {
  border-top: 0;
}
.entries strong {
  display: block;
  font-weight: 600;
}
.copyable {
  padding: 10px 12px 12px;
  border-radius: 8px;
  background: var(--sunken);
}
.copyable.new {
  background: var(--done-bg);
}
.copyable figcaption {
  margin: 0;
  font-size: 13px;
  font-weight: 600;
}
.copyable pre {
  margin: 6px 0 0;
  font:
    13px / 1.5 ui-monospace,
    Menlo,
    Consolas,
    monospace;
  white-space: pre-wrap;
}
`;
