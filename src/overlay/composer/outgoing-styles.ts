export const outgoingStyles = /* css */ `
.outgoing .thumbnail {
  height: min(50vh, 50vw);
}

.outgoing pre {
  margin: 0;
  font: 12px/1.5 ui-monospace, monospace;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  direction: ltr;
}
`;
