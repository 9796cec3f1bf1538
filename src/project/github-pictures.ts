import { bucketFromEnv, mediaRepositoryFromEnv } from "../config/media.ts";
import type { Env } from "../config/variables.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";
import type { PreviewRoute } from "./preview-route.ts";

/**
 * Comments on GitHub have their pictures in the preview's media store. This machine reaches that directly if its
 * variables name the same one, and otherwise asks the preview's route.
 */
export function withPreviewPictures(ledger: Store, env: Env, token: string, route: PreviewRoute | undefined): Store {
  // The last of these takes new pictures.
  const media = [bucketFromEnv(env), mediaRepositoryFromEnv(env, token)].filter((each) => each !== undefined);
  const store = media.reduce((earlier, each) => earlier.withMedia(each), ledger);
  return {
    ...store,
    async getPicture(address) {
      const { key, connector, branch } = address;
      const isInReach = connector === undefined || media.some((each) => each.connector === connector);
      if (isInReach) return store.getPicture(address);
      if (route && branch) return route.image(key, branch);
      throw new MapleError("media_out_of_reach", {
        problem: "It is in the preview's media store, which this machine does not know.",
        fix: `Set MAPLE_URL to the preview's route, or ${connector === "s3" ? "MAPLE_S3_URL" : "MAPLE_MEDIA_REPO"} as the preview has it.`,
      });
    },
  };
}
