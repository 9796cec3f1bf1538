export const panelStyles = /* css */ `
.panel {
  top: 16px;
  right: 16px;
  bottom: 76px;
  width: 364px;
  max-height: none;
}

.left .panel {
  right: auto;
  left: 16px;
}

.top .panel {
  top: 76px;
  bottom: 16px;
}

.views:not(.picking) .panel ~ .notices {
  margin-inline: 376px;
}

.panel:has(~ [data-over-panel]):not(:focus-within) {
  clip-path: inset(50%);
}

.panel > .head {
  padding: 10px 8px 8px 16px;
}

.head:has(.own-line) {
  flex-wrap: wrap;
  row-gap: 0;
}

.head .own-line + .button {
  margin-left: auto;
}

.head .own-line {
  flex-basis: 100%;
  order: 1;
}

.panel h2 {
  margin-right: 6px;
  font-size: 15px;
}

.standing {
  overflow: auto;
  overscroll-behavior: contain;
}

.standing > .note {
  margin: 0 12px 10px;
}

.panel > .scroll {
  flex: 1 0 40%;
}

.stranded {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 6px 10px;
}

.gate [aria-disabled=true] {
  opacity: .45;
}

.gate {
  display: grid;
  flex: none;
  gap: 8px;
  margin: 0 12px 10px;
  padding: 10px 12px;
  border-radius: 10px;
  background: var(--surface-soft);
}

.gate > .row {
  gap: 10px;
}

.gate b {
  display: block;
  font-weight: 600;
}

.gate .button:not(.primary) {
  background: var(--surface);
}

.lacking-fixes {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  max-height: 136px;
}

.lacking-fixes button {
  outline-offset: -2px;
}

.gate-light {
  flex: none;
  align-self: start;
  width: 8px;
  height: 8px;
  margin-top: 6px;
  border-radius: 50%;
  background: var(--success);
}

.gate-light.blocked {
  background: var(--accent);
}

.filters {
  display: grid;
  flex: none;
  gap: 8px;
  padding: 0 12px 10px;
  border-bottom: 1px solid var(--border);
}

.filters .row {
  gap: 2px;
}

.filters .button {
  height: 28px;
  padding: 0 9px;
  gap: 4px;
  color: var(--muted);
  font-weight: 500;
}

.filters [aria-pressed=true] {
  background: var(--surface-soft);
  color: var(--text);
  font-weight: 600;
}

.filters select {
  margin-left: auto;
  padding: 4px;
  border-color: transparent;
  color: var(--muted);
}

.panel h3 {
  padding: 12px 16px 2px;
  color: var(--muted);
  font-size: 12px;
  font-weight: 600;
}

.panel .foot {
  gap: 8px;
  padding: 8px 10px 8px 16px;
  border-top: 1px solid var(--border);
}

.panel .foot.warning {
  display: grid;
  padding: 12px 16px;
}

.panel .foot a {
  color: inherit;
  font-weight: 600;
}

.panel .foot .truncated {
  font-size: 12px;
}

.empty {
  display: grid;
  justify-items: center;
  gap: 6px;
  padding: 56px 32px;
  color: var(--muted);
  text-align: center;
}

.empty b {
  color: var(--text);
  font-size: 14px;
}

.empty .number {
  width: 40px;
  height: 40px;
  margin-bottom: 6px;
  border-radius: 20px 20px 20px 3px;
}

.empty .number svg {
  width: 20px;
  height: 20px;
}

.empty .row {
  margin-top: 8px;
  color: var(--text);
}

.more {
  display: flex;
  margin: 4px auto 12px;
}

@media (max-width: 1100px) {
  .views:not(.picking) .panel ~ .notices {
    margin-inline: 0;
  }
}

@media (pointer: coarse) {
  .filters .button {
    height: 36px;
  }
}

@media (max-width: 560px) {
  .panel,
  .left .panel {
    right: 8px;
    left: 8px;
    width: auto;
  }
}

@media (max-height: 500px) {
  .views .panel {
    top: 8px;
    bottom: calc(8px + var(--keyboard-height, 0px));
  }
}

/* On a phone held sideways there is no height for the list under the rest, so it stands beside it. */
@media (max-height: 500px) and (min-width: 561px) {
  .panel:has(.standing) {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 5fr) minmax(0, 6fr);
    width: min(700px, 100% - 32px);
  }

  .picking .panel {
    clip-path: inset(50%);
  }

  .panel > .head {
    grid-column: 1 / -1;
    padding-block: 4px;
  }

  .standing {
    grid-area: 2 / 1 / 4;
  }

  .filters {
    grid-area: 2 / 2;
  }

  .panel > .scroll {
    grid-area: 3 / 2 / 5;
  }

  .panel > .foot {
    grid-area: 4 / 1;
  }
}
`;
