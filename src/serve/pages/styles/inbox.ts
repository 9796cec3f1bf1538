export const inboxStyles = /* css */ `
.heading {
  display: flex;
  flex-wrap: wrap;
  gap: 12px 20px;
  align-items: end;
}
.heading > :first-child {
  flex: 1 1 240px;
  min-width: 0;
}
.heading nav.row {
  gap: 8px;
}
.trail a {
  display: inline-block;
  padding: 3px 0;
}
a.plain:not(:hover) {
  text-decoration: none;
}
.first-project {
  justify-items: center;
}
.first-project h2 {
  color: var(--ink);
}
.pills {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.byline {
  display: flex;
  gap: 6px;
  align-items: baseline;
  min-width: 0;
  max-width: 100%;
  white-space: nowrap;
}
.byline bdi {
  color: var(--ink);
  font-weight: 600;
}

.finder {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}
.finder :is(input, select) {
  flex: 0 1 180px;
  width: 0;
  height: 38px;
  padding-block: 0;
  font-size: 14px;
}
.finder input {
  flex: 1 1 200px;
}
.tabs {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.tabs a,
.pager .numbers a {
  padding: 5px 11px;
  border-radius: 8px;
  font-size: 14px;
  font-weight: 600;
  text-decoration: none;
  white-space: nowrap;
}
:is(.tabs, .pager .numbers) a:hover {
  background: var(--line);
}
:is(.tabs, .pager .numbers) a[aria-current] {
  background: var(--ink);
  color: var(--page);
}
.tabs .count {
  margin-left: 2px;
  font-weight: 400;
}
@media (forced-colors: active) {
  :is(.tabs, .pager .numbers) a[aria-current] {
    text-decoration: underline;
  }
}
.pager,
.pager .numbers {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  align-items: center;
  justify-content: center;
}
.pager {
  gap: 8px 16px;
  margin-top: 8px;
}
.part {
  margin-top: 8px;
  align-items: baseline;
}

.branches,
.comments {
  overflow: hidden;
}
:is(.branches, .comments) li + li {
  border-top: 1px solid var(--line);
}
:is(.branches, .comments) a {
  padding: 13px 18px;
  text-decoration: none;
  outline-offset: -3px;
}
:is(.branches, .comments) a:is(:hover, :target) {
  background: var(--page);
}
.branches strong {
  display: block;
  font-weight: 600;
}
.comments a {
  display: grid;
  grid-template: "thumbnail summary pills" 1fr "thumbnail about about" auto / 144px minmax(0, 1fr) auto;
  gap: 4px 16px;
  align-items: start;
  padding: 10px 16px 10px 10px;
  scroll-margin-top: 35vh;
}
.comments .summary {
  display: flex;
  grid-area: summary;
  gap: 8px;
  padding-top: 4px;
}
.comments .number {
  flex: none;
  color: var(--muted);
  font-weight: 600;
}
.excerpt {
  display: -webkit-box;
  min-width: 0;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.comments .pills {
  grid-area: pills;
  padding-top: 4px;
}
.comments .about {
  display: flex;
  flex-wrap: wrap;
  grid-area: about;
  gap: 0 14px;
  align-items: baseline;
  padding-bottom: 4px;
}
.thumbnail {
  grid-area: thumbnail;
  aspect-ratio: 8 / 5;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
.thumbnail > * {
  display: block;
  width: 100%;
  height: 100%;
  contain: size;
  object-fit: cover;
  object-position: top;
}
.thumbnail.none {
  display: grid;
  place-content: center;
  color: var(--muted);
  font-size: 12px;
}
.thumbnail.none::after {
  content: "No picture" / "";
}
@media (max-width: 700px) {
  .comments a {
    grid-template: "thumbnail summary" auto "thumbnail pills" 1fr "about about" auto / 104px minmax(0, 1fr);
    gap: 4px 12px;
    padding: 12px 12px 6px;
  }
  .comments :is(.summary, .pills) {
    padding-top: 0;
  }
  /* A phone zooms in on a field with smaller letters. */
  .finder :is(input, select) {
    flex: 1 1 90px;
    font-size: 16px;
  }
  .finder:has(select) input {
    flex-basis: 100%;
  }
  .pager {
    column-gap: 4px;
  }
}
`;
