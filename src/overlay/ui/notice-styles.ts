/** The notices stand where the pick bar does, so both follow the dock to its corner. */
export const noticeStyles = /* css */ `
/* They lie behind every card, until they have been given a place that covers none. */
.notices {
  position: fixed;
  z-index: 3;
  right: 16px;
  bottom: 72px;
  display: grid;
  justify-items: end;
  gap: 6px;
  max-width: min(400px, 100% - 32px);
}

.notice {
  display: flex;
  align-items: center;
  gap: 12px;
  min-height: 42px;
  padding: 6px 14px;
  overflow-wrap: anywhere;
}

.notice .icon {
  margin: 0 -8px;
}

.live {
  display: grid;
  justify-items: inherit;
  gap: inherit;
}

/* A live region is announced only if it was there before its text. While it is empty it takes no row. */
.live:empty {
  position: fixed;
}

.left :is(.pick-bar, .notices) {
  right: auto;
  left: 16px;
  justify-items: start;
}

.top :is(.pick-bar, .notices) {
  top: 72px;
  bottom: auto;
}
`;
