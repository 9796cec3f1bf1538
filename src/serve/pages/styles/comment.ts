export const commentStyles = /* css */ `
.comment {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
  align-items: start;
}
@media (min-width: 960px) {
  body:has(.comment) :is(main.wide, header.bar > div) {
    max-width: 1360px;
  }
  .comment {
    grid-template-columns: minmax(0, 760px);
  }
  .comment:has(.pictures) {
    grid-template: "opening pictures" auto "conversation pictures" 1fr / 420px minmax(0, 1fr);
    column-gap: 28px;
  }
  .pictures {
    grid-area: pictures;
  }
}
.opening,
.answer,
.thread > li {
  padding: 16px 18px;
}
.opening > .button {
  justify-self: start;
}
.words {
  overflow: clip;
  white-space: pre-wrap;
  unicode-bidi: plaintext;
}
.opening > .words {
  font-size: 16px;
}
.opening blockquote {
  margin: 0;
  padding-inline-start: 10px;
  border-inline-start: 3px solid var(--line);
  color: var(--muted);
}
.suggested {
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--sunken);
}
.facts {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  gap: 2px 14px;
  align-items: baseline;
  margin: 0;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
.facts dd {
  margin: 0;
}
.thread {
  list-style: none;
}
.thread > li {
  gap: 4px;
  border-bottom: 1px solid var(--line);
}
.answer {
  scroll-margin-top: 55vh;
}
.answer .row {
  gap: 8px;
}

.pictures,
.shots {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
}
@media (min-width: 600px) {
  .shots.pair {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}
.shots figcaption {
  margin-bottom: 4px;
  color: var(--muted);
  font-size: 13px;
  font-weight: 600;
}
.shots figure a {
  display: block;
  width: fit-content;
  max-width: 100%;
  cursor: zoom-in;
}
.shots :is(img, svg) {
  display: block;
  max-width: 100%;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--sunken);
}
/* Containment keeps the shape that the attributes gave, whatever the picture turns out to be, so nothing moves. */
.shots img {
  height: auto;
  max-height: 1400px;
  contain: size;
  object-fit: contain;
}
`;
