// One chunk for the notices that a first comment does not need.
export { ActivityNotice } from "./activity-notice.tsx";
export { FailedDrafts, SendWithoutPictures } from "./failed-drafts.tsx";
export { placeNotices } from "./place-notices.ts";
