import { lazy } from "../ui/lazy.tsx";

const load = () => import("../suggest/in-thread.tsx");

export const Suggested = lazy(async () => (await load()).Suggested);
export const Verdict = lazy(async () => (await load()).Verdict);
export const LiveVerdict = lazy(async () => (await load()).LiveVerdict);
