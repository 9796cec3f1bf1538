import { readBytes } from "../../route/body.ts";

const MAX_FORM_BYTES = 1024 * 1024;

export async function readForm(request: Request): Promise<URLSearchParams> {
  return new URLSearchParams(new TextDecoder().decode(await readBytes(request, MAX_FORM_BYTES, "form")));
}
