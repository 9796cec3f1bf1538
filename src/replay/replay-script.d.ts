/** `page/script.ts`, built. */
export declare const replayScript: string;
