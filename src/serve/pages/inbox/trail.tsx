/** @jsxImportSource hono/jsx */
import { inboxPath } from "./query.ts";

export function Trail({ project, branch }: { project?: string; branch?: { name: string; path: string } }) {
  return (
    <nav class="trail muted small" aria-label="Breadcrumb">
      <a href="/">Inbox</a>
      {project && [" / ", <a href={inboxPath({ project })}>{project}</a>]}
      {branch && [
        " / ",
        <a href={branch.path}>
          <bdi>{branch.name}</bdi>
        </a>,
      ]}
    </nav>
  );
}
