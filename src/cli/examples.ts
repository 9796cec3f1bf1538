/** The end of a command's help. */
export const examples = (...commands: string[]) => `\nExamples:\n${commands.map((line) => `  ${line}`).join("\n")}`;
