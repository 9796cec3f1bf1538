/** A request that the developer says changes nothing, although a replay would take it for a write. */
export type NamedRead =
  | { operation: string }
  | {
      /** An HTTP method, or `WS` for whatever is sent on a socket. */
      method: string;
      /** The source of a regular expression for the address, without its scheme and query. */
      pattern: string;
      /** Parameters that the address must have. */
      query: [string, string][];
    };
