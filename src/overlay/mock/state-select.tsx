import { MOCK_STATES, type MockState } from "../../review/recipe.ts";
import { STATE_NAMES } from "./words.ts";

/** A page seldom draws the answer to a write, so only waiting and failing are offered for one. */
const WRITE_STATES: MockState[] = ["loading", "error", "forbidden"];

interface Props {
  label: string;
  /** Undefined where it stands for calls in different states. */
  state: MockState | "" | undefined;
  writes?: boolean;
  note?: string | undefined;
  choose(state: MockState | ""): void;
}

export function StateSelect({ label, state, writes, note, choose }: Props) {
  const offered = MOCK_STATES.filter((name) => !writes || name === state || WRITE_STATES.includes(name));
  return (
    <li>
      <label class="row">
        <span class="grow">{label}</span>
        <select
          aria-label={label}
          class={state ? "chosen" : ""}
          value={state ?? "various"}
          onChange={({ currentTarget }) => choose(currentTarget.value as MockState)}
        >
          {state === undefined && (
            <option value="various" disabled>
              Various
            </option>
          )}
          <option value="">Real data</option>
          {offered.map((name) => (
            <option key={name} value={name}>
              {STATE_NAMES[name]}
            </option>
          ))}
        </select>
      </label>
      {note && <p class="note">Shown as it is, because {note}.</p>}
    </li>
  );
}
