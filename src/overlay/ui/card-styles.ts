export const cardStyles = /* css */ `
.card {
  position: fixed;
  z-index: 4;
  display: flex;
  flex-direction: column;
  max-height: calc(100% - 100px);
  border-radius: 14px;
  outline: 0;
  background: var(--surface);
  box-shadow: var(--shadow);
  overflow-wrap: anywhere;
  pointer-events: auto;
  animation: enter .12s ease-out;
}

.floating {
  z-index: 5;
  width: 340px;
}

/* A card of no size still takes what is typed. It shows after a second, however long the search takes. */
.floating[data-awaits-search] {
  animation: unseen 1s !important;
}

@keyframes unseen {
  from,
  to {
    scale: 0;
  }
}

.backdrop {
  position: fixed;
  z-index: 7;
  inset: 0;
  background: #0007;
  pointer-events: auto;
}

.modal {
  z-index: 7;
  inset: 0;
  height: fit-content;
  max-height: calc(100% - 32px);
  margin: auto;
}

.wide {
  width: min(920px, 100% - 16px);
}

h2 {
  font-size: 14px;
  font-weight: 650;
}

.head {
  flex: none;
  gap: 2px;
  padding: 8px 8px 8px 14px;
}

.body {
  display: flex;
  flex-direction: column;
  gap: 10px;
  min-height: 0;
  padding: 0 14px;
  overflow: auto;
  overscroll-behavior: contain;
}

.body > * {
  flex: none;
}

.foot {
  flex: none;
  padding: 10px 10px 10px 8px;
}

@media (max-height: 500px) {
  .floating {
    max-height: calc(100% - var(--keyboard-height, 0px) - 24px);
  }

  .floating textarea {
    max-height: 22vh;
  }
}

@media (max-width: 560px) {
  .floating {
    inset: auto 0 var(--keyboard-height, 0px) !important;
    width: auto;
    max-height: min(72%, var(--sheet-room));
    border-radius: 16px 16px 0 0;
    padding-bottom: env(safe-area-inset-bottom);
  }

  .floating textarea {
    max-height: calc(var(--sheet-room) / 4);
  }

  .floating[data-sheet-at-top] {
    inset: 0 0 auto !important;
    padding: 0;
    border-radius: 0 0 16px 16px;
  }
}
`;
