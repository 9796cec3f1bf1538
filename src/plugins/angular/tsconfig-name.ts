/**
 * The file that extends a build's tsconfig with `enableTemplateSourceLocations`. It stands beside the original, since
 * TypeScript takes several defaults from the folder of the file that it was given.
 */
export const locatingTsconfig = (tsConfig: string) => `${tsConfig.replace(/\.json$/, "")}.maple.json`;
