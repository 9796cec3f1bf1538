/**
 * The header in which the route says what it serves, as `branch=…&commit=…`. An open tab learns from it of a switch or
 * a commit, with no request of its own.
 */
export const SERVED_HEADER = "maple-served";
