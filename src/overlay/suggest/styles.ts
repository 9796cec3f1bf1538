/** The lists of changes, in the composer and in the thread. */
export const changeStyles = /* css */ `
.changes {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  padding: 4px 4px 4px 10px;
  border-radius: 9px;
  background: var(--surface-soft);
  font-size: 12px;
}

.changes .icon {
  width: 24px;
  height: 24px;
}

.changes .icon svg {
  width: 13px;
  height: 13px;
}

.changes > .link {
  justify-self: start;
}

.change-lines li {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 24px;
}

.change-name {
  flex: none;
  max-width: 40%;
  color: var(--muted);
}

.change-name::first-letter {
  text-transform: uppercase;
}

.change-lines del {
  color: var(--muted);
}

.change-lines ins {
  display: inline-block;
  font-weight: 600;
  text-decoration: none;
}

.changes > div + div {
  border-top: 1px solid var(--border);
}

.part {
  min-height: 24px;
  align-content: center;
  font-weight: 500;
}

.part[aria-pressed=true] {
  color: var(--accent);
  font-weight: 650;
}

.swatch {
  display: inline-block;
  flex: none;
  width: 12px;
  height: 12px;
  margin-right: 4px;
  border-radius: 4px;
  box-shadow: inset 0 0 0 1px #8886;
  vertical-align: -2px;
}

@media (pointer: coarse) {
  .changes .icon {
    width: 36px;
    height: 36px;
  }

  .part {
    min-height: 36px;
  }
}
`;
