// The features that scripts use. TypeScript tells what each name belongs to, so `list.with` is told from `text.with`.
import ts from "typescript";
import { firstKnown } from "./support.js";

/** Syntax that is newer than the oldest browser. @param {ts.Node} node */
function syntaxOf(node) {
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using)
    return ["javascript.statements.using"];
  if (!ts.isRegularExpressionLiteral(node)) return [];
  return Object.entries({
    "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
    "javascript.regular_expressions.modifier": /\(\?[ims-]+:/,
    "javascript.builtins.RegExp.unicodeSets": /\/\w*v\w*$/,
  }).flatMap(([feature, pattern]) => (pattern.test(node.text) ? [feature] : []));
}

/** @param {ts.Node | undefined} node */
const keysOf = (node) =>
  node && ts.isObjectLiteralExpression(node)
    ? node.properties.flatMap(({ name }) => (name && "text" in name ? [name.text] : []))
    : [];

/** An element that Preact's `h` makes, with its attributes and events. @param {ts.CallExpression} call */
function markupOf({ expression, arguments: [tag, attributes] }) {
  if (expression.getText() !== "h" || !tag || !ts.isStringLiteral(tag)) return [];
  const element = firstKnown([`html.elements.${tag.text}`, `svg.elements.${tag.text}`]);
  const named = keysOf(attributes).map((key) => {
    const name = key.toLowerCase();
    const events = ["Element", "HTMLElement", "HTMLDialogElement"].map(
      (owner) => `api.${owner}.${name.slice(2)}_event`,
    );
    return firstKnown(
      name.startsWith("on") ? events : [`${element}.${name}`, `html.global_attributes.${name}`],
    );
  });
  return [element, ...named];
}

/**
 * @param {string[]} files
 * @returns {import("./support.js").Use[]}
 */
export function scriptUses(files) {
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();

  /** @param {ts.Symbol | undefined} symbol */
  const builtIn = (symbol) =>
    symbol?.declarations?.filter((node) => program.isSourceFileDefaultLibrary(node.getSourceFile())) ?? [];

  /**
   * A type's name and those of its ancestors, since MDN lists a mixin's members under its users.
   * @param {ts.Type} type
   * @returns {string[]}
   */
  function namesOf(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
    const symbol = checker.getApparentType(type).getSymbol();
    const declared = symbol && checker.getDeclaredTypeOfSymbol(symbol);
    const bases = declared?.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return symbol ? [symbol.name.replace(/^Readonly|Constructor$/, ""), ...bases.flatMap(namesOf)] : [];
  }

  /** The built-in that an expression names. @param {ts.Node} node */
  function builtInOf(node) {
    if (ts.isIdentifier(node)) {
      const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      if (isMember || !builtIn(checker.getSymbolAtLocation(node)).length) return undefined;
      return firstKnown(["javascript.builtins", "api.Window", "api"].map((owner) => `${owner}.${node.text}`));
    }
    if (!ts.isPropertyAccessExpression(node) || !builtIn(checker.getSymbolAtLocation(node.name)).length)
      return undefined;
    const { expression, name } = node;
    const owners = [...namesOf(checker.getTypeAtLocation(expression)), expression.getText()];
    const places = owners.flatMap((owner) => [
      `javascript.builtins.${owner}.${name.text}`,
      `javascript.builtins.Intl.${owner}.${name.text}`,
      `api.${owner}.${name.text}`,
      `api.${owner}.${name.text}_static`,
    ]);
    return firstKnown(owners.includes("Window") ? [...places, `api.${name.text}`] : places);
  }

  /** The options that a built-in is given. @param {ts.CallExpression | ts.NewExpression} call */
  function optionsOf(call) {
    const callee = builtInOf(call.expression);
    if (!callee) return [];
    const owner = ts.isNewExpression(call) ? `${callee}.${callee.split(".").at(-1)}` : callee;
    const keys = [...(call.arguments ?? [])].flatMap(keysOf);
    return keys.map((key) => firstKnown([`${owner}.options_${key}_parameter`, `${owner}.${key}_option`]));
  }

  /** @type {import("./support.js").Use[]} */
  const uses = [];
  /** @param {ts.Node} node */
  function visit(node) {
    const features = [...syntaxOf(node), builtInOf(node)];
    if (ts.isCallExpression(node)) features.push(...markupOf(node));
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) features.push(...optionsOf(node));
    const source = node.getSourceFile();
    for (const feature of features.filter((feature) => feature !== undefined)) {
      const { line } = source.getLineAndCharacterOfPosition(node.getStart());
      uses.push({ file: source.fileName, line: line + 1, feature });
    }
    ts.forEachChild(node, visit);
  }
  for (const file of files) program.getSourceFile(file)?.forEachChild(visit);
  return uses;
}
