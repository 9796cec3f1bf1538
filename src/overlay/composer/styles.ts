/** The thread shows its pictures with these thumbnail rules too. */
export const composerStyles = /* css */ `
.composer .head {
  padding-bottom: 2px;
  color: var(--muted);
  font-size: 12px;
  font-weight: 500;
}

.composer textarea {
  min-height: 62px;
  padding: 2px 0;
  border: 0;
  border-radius: 0;
  outline: 0;
  font-size: 14px;
}

.pictures {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(96px, 1fr));
  gap: 6px;
}

.pictures:empty {
  display: none;
}

.thumbnail {
  position: relative;
  display: grid;
  height: 116px;
  border: 1px solid var(--border);
  border-radius: 9px;
  background: var(--surface-soft);
  overflow: hidden;
}

.thumbnail canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  object-fit: contain;
}

.thumbnail > button {
  outline-offset: -2px;
}

.thumbnail span,
.thumbnail .icon {
  position: absolute;
  right: 6px;
  height: 24px;
  border-radius: 12px;
  background: #1c1a19;
  color: #fff;
  box-shadow: 0 0 0 1px #fff3;
}

.thumbnail span {
  bottom: 6px;
  display: flex;
  align-items: center;
  gap: 4px;
  padding: 0 9px 0 7px;
  font-size: 12px;
  font-weight: 500;
}

.thumbnail .icon {
  top: 6px;
  width: 24px;
}

.thumbnail :is(span, .icon) svg {
  width: 13px;
  height: 13px;
}

.picture-placeholder {
  place-content: center;
  color: var(--muted);
  font-size: 12px;
  text-align: center;
}

.in-place-of-picture {
  min-height: 116px;
  align-content: center;
  text-align: center;
}

.included {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
}

.included > .link {
  justify-self: start;
  color: var(--muted);
  font-size: 12px;
  font-weight: 400;
  text-decoration: underline;
}

.tools {
  gap: 0;
  margin-left: -8px;
}

.tools .button {
  gap: 5px;
  padding: 0 8px;
  color: var(--muted);
  font-weight: 500;
}

.steps {
  color: var(--muted);
  font-size: 12px;
}

.steps summary {
  padding: 4px 0;
  outline-offset: -2px;
}

@media (max-height: 520px) {
  .composer textarea {
    min-height: 0;
  }

  .composer .thumbnail {
    height: 68px;
  }

  .in-place-of-picture {
    min-height: 68px;
  }
}

@media (pointer: coarse) {
  /* iOS zooms in on a field whose text is smaller than 16px. */
  .composer textarea {
    font-size: 16px;
  }
}
`;
