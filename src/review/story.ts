/** A story's id in the address of Storybook's frame, which some hosts serve without `.html`, or of its manager. */
const STORY_ID = /(?:\/iframe(?:\.html)?\?(?:[^#]*&)?id=|[?&]path=\/(?:story|docs)\/)([^&#]+)/;

/** Only for an address that is known to be a Storybook's. In another app, `id` is a parameter like any other. */
export const storyIn = (url = "") => STORY_ID.exec(url)?.[1];
