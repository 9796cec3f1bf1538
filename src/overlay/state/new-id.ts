/** `crypto.randomUUID` is missing from pages served over plain http. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
