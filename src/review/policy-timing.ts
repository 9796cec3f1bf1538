/** The entry of `Server-Timing` in which `maple review` tells the overlay a page's policies, percent-encoded. */
export const POLICY_TIMING = "maple-policy";
