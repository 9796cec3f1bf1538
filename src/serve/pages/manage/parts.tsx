/** @jsxImportSource hono/jsx */
import type { Child, PropsWithChildren } from "hono/jsx";

/** A form that was refused, to be shown again with what was typed. */
export interface RefusedForm {
  /** The id of the section that has it. */
  section: string;
  typed: URLSearchParams;
  problem: string;
}

export const day = (time: string) =>
  new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

type SectionProps = PropsWithChildren<{ id: string; title: string; about: Child; refused?: RefusedForm | undefined }>;

export function Section({ id, title, about, refused, children }: SectionProps) {
  return (
    <section class="card section stack" id={id} aria-labelledby={`${id}-title`}>
      <div>
        <h2 id={`${id}-title`}>{title}</h2>
        <p class="muted">{about}</p>
      </div>
      {refused?.section === id && (
        <p class="notice" role="alert">
          {refused.problem}
        </p>
      )}
      {children}
    </section>
  );
}

export const typedIn = (section: string, refused: RefusedForm | undefined) =>
  refused?.section === section ? refused.typed : new URLSearchParams();

interface FieldProps {
  label: string;
  name: string;
  value: string | null | undefined;
  hint?: string | undefined;
  placeholder?: string;
  required?: boolean;
  list?: string;
  isShort?: boolean;
}

export function Field({ label, hint, isShort, value, ...input }: FieldProps) {
  return (
    <label class={isShort ? "short" : undefined}>
      <span>
        {label} {hint && <span class="muted">{hint}</span>}
      </span>
      <input {...input} value={value ?? ""} autocomplete="off" autocapitalize="none" spellcheck={false} />
    </label>
  );
}

type RemoveProps = { action: string; id: string; label: string; of: string; question: string };

export function Remove({ action, id, label, of, question }: RemoveProps) {
  return (
    <form method="post" action={action}>
      <input type="hidden" name="id" value={id} />
      <button class="button" type="submit" aria-label={`${label} ${of}`} data-confirm={question}>
        {label}
      </button>
    </form>
  );
}

export function Entry({ title, detail, children }: PropsWithChildren<{ title: Child; detail?: Child }>) {
  return (
    <li class="row">
      <span class="grow">
        <strong>{title}</strong>
        {detail && <span class="muted small">{detail}</span>}
      </span>
      {children}
    </li>
  );
}
