import { type Expression, type Program, parseSync, type Statement, Visitor } from "oxc-parser";
import { CannotEdit, Damaged, insertAt, lineAt, type TextSpan, type TextSplice } from "./text.ts";

/** A config file written in JavaScript or TypeScript. */
export interface ConfigModule {
  program: Program;
  /** What follows `export default` or `module.exports =`. */
  exported: Expression;
  /** The statement that exports it. */
  statement: Statement;
  /** Whether a name is taken by a variable, function or import. */
  declares(name: string): boolean;
  /** Adds a named import in the file's own style. */
  addImport(name: string, from: string): TextSplice;
}

const REQUIRE_STATEMENT = /^[^=]+=\s*require\([^)]+\)[\w.]*;?$/;
/** These comments work only at the very top of a file. Any other comment may describe the statement below it. */
const PRAGMA = /@ts-check|<reference/;
/** The rest of a line, if it holds nothing but spaces and a comment. */
const EMPTY_REST_OF_LINE = /^[ \t]*(\/\/.*|\/\*.*\*\/[ \t]*)?(?=[\r\n])/;

function exportedBy(statement: Statement, text: string): Expression | undefined {
  if (statement.type === "ExportDefaultDeclaration") return statement.declaration as Expression;
  if (statement.type === "TSExportAssignment") return statement.expression;
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") return;
  const { left, right } = statement.expression;
  return text.slice(left.start, left.end) === "module.exports" ? right : undefined;
}

export function parseConfig(file: string, text: string): ConfigModule {
  const { program, errors, comments } = parseSync(file, text);
  if (errors[0]) {
    throw new Damaged(
      `has a syntax error (line ${lineAt(text, errors[0].labels[0]?.start ?? 0)}: ${errors[0].message})`,
    );
  }
  const [statement, ...others] = program.body.filter((candidate) => exportedBy(candidate, text));
  const exported = statement && exportedBy(statement, text);
  if (!exported || others.length > 0) throw new CannotEdit("does not have one plain default export");

  const sourceOf = ({ start, end }: TextSpan) => text.slice(start, end);
  const isModule = statement.type === "ExportDefaultDeclaration";
  const above = program.body.slice(0, program.body.indexOf(statement));
  const isImport = (line: Statement) =>
    line.type === "ImportDeclaration" ||
    (line.type === "VariableDeclaration" && REQUIRE_STATEMENT.test(sourceOf(line)));
  // Only the imports at the top count, because a require() has to come before the config that uses it.
  const codeStart = above.find((line) => !isImport(line) && !("directive" in line && line.directive)) ?? statement;
  const lastImport = above.findLast((line) => line.end <= codeStart.start);

  function addImport(name: string, from: string): TextSplice {
    const sample = lastImport ? sourceOf(lastImport) : program.body.map(sourceOf).join("\n");
    const quote = /["']/.exec(sample)?.[0] ?? '"';
    const semicolon = /;$/m.test(sample) ? ";" : "";
    const source = `${quote}${from}${quote}`;
    const line =
      (isModule ? `import { ${name} } from ${source}` : `const { ${name} } = require(${source})`) + semicolon;
    const pragma = comments.findLast(({ end, value }) => end <= codeStart.start && PRAGMA.test(value));
    const after = lastImport ?? pragma ?? program.hashbang;
    if (!after) return insertAt(0, `${line}\n\n`);
    const restOfLine = EMPTY_REST_OF_LINE.exec(text.slice(after.end))?.[0];
    if (restOfLine === undefined) return insertAt(after.end, `\n${line}\n`);
    return insertAt(after.end + restOfLine.length, `\n${line}`);
  }

  function declares(name: string): boolean {
    const bindings: TextSpan[] = [];
    new Visitor({
      ImportDeclaration: ({ specifiers }) => bindings.push(...specifiers.map(({ local }) => local)),
      VariableDeclarator: ({ id }) => bindings.push(id),
      FunctionDeclaration({ id }) {
        if (id) bindings.push(id);
      },
    }).visit(program);
    // A binding may be a pattern with several names in it.
    return bindings.some((binding) =>
      sourceOf(binding)
        .split(/[^\w$]+/)
        .includes(name),
    );
  }

  return { program, exported, statement, declares, addImport };
}
