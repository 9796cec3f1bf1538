/** `page/script.ts`, built. */
export declare const checkScript: string;
