/** What the thread and the panel share. */
export const reviewStyles = /* css */ `
.avatar {
  display: grid;
  flex: none;
  place-content: center;
  width: 24px;
  height: 24px;
  border-radius: 50%;
  background: oklch(.46 .11 var(--hue));
  color: #fff;
  font-size: 11px;
  font-weight: 650;
}

.avatar.agent {
  border-radius: 7px;
  background: var(--text);
  color: var(--surface);
}

.avatar svg {
  width: 16px;
  fill: currentColor;
  stroke-width: 1;
}

.byline {
  display: flex;
  align-items: baseline;
  gap: 6px;
  min-width: 0;
  white-space: nowrap;
}

.byline bdi {
  overflow: hidden;
  font-weight: 600;
  text-overflow: ellipsis;
}

.byline time,
.guest-badge {
  color: var(--muted);
  font-size: 12px;
}

.guest-badge {
  padding: 0 5px;
  border-radius: 5px;
  box-shadow: inset 0 0 0 1px var(--border);
  font-size: 11px;
}

.chip {
  flex: none;
  padding: 1px 8px;
  border-radius: 10px;
  background: color-mix(in srgb, var(--status-color) 12%, transparent);
  color: light-dark(color-mix(in srgb, var(--status-color) 85%, #000), color-mix(in srgb, var(--status-color) 40%, #fff));
  font-size: 11.5px;
  font-weight: 600;
  white-space: nowrap;
}

.menu {
  position: relative;
  display: flex;
}

.menu > div {
  position: absolute;
  z-index: 2;
  top: calc(100% + 4px);
  right: 0;
  display: grid;
  min-width: 180px;
  padding: 4px;
  border-radius: 10px;
  background: var(--surface);
  box-shadow: var(--shadow);
}

.menu > div button {
  padding: 6px 10px;
  border-radius: 6px;
  white-space: nowrap;
  outline-offset: -2px;
}

.menu > div button:hover {
  background: var(--surface-soft);
}

.number {
  display: grid;
  flex: none;
  place-content: center;
  min-width: 24px;
  height: 24px;
  padding: 0 4px;
  border-radius: 12px 12px 12px 2px;
  background: var(--status-color);
  color: #fff;
  font-size: 11px;
  font-weight: 700;
}

.number svg {
  width: 12px;
}

.rows {
  padding: 0 6px 6px;
}

.entry {
  display: flex;
  gap: 10px;
  width: 100%;
  padding: 10px;
  border-radius: 10px;
  outline-offset: -2px;
}

.entry:is(:hover, [aria-current=true]) {
  background: var(--surface-soft);
}

.entry > .grow {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}

.entry .chip {
  margin-left: auto;
}

.excerpt {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.scroll {
  min-height: 0;
  overflow: auto;
  overscroll-behavior: contain;
}

.uncertain {
  color: var(--warning);
  font-size: 12px;
}

@media (pointer: coarse) {
  .menu > div button {
    padding-block: 11px;
  }
}
`;
