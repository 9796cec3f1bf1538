/** Joins class names, and leaves out those whose condition was false. */
export const classNames = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");
