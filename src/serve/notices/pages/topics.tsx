/** @jsxImportSource hono/jsx */
import type { Topic } from "../entries.ts";

const NAMES: Record<Topic, string> = {
  "comment.created": "A new comment",
  "comment.replied": "A person’s reply",
  "comment.edited": "A guest’s edit",
  "comment.reopened": "A reopening",
  "agent.asked": "An agent’s question",
  "comment.resolved": "A resolve",
  "review.resolved": "All resolved",
};

export function describeTopics(topics: readonly string[]): string {
  const names = Object.entries(NAMES).flatMap(([topic, name]) => (topics.includes(topic) ? name : []));
  return names.map((name, index) => (index > 0 ? name.toLowerCase() : name)).join(", ");
}

export function TopicChoice({ chosen }: { chosen: readonly string[] }) {
  return (
    <fieldset>
      <legend>Send a message for</legend>
      <div class="topics">
        {Object.entries(NAMES).map(([topic, name]) => (
          <label>
            <input type="checkbox" name="event" value={topic} checked={chosen.includes(topic)} /> {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
