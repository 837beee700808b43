// Fails if a page's script or style uses what the oldest supported browsers lack, by MDN's data.
// Scripts are read through the type checker, which tells a canvas's reset() from a form's.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { parse, walk } from "css-tree";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// theme.css tells browsers older than these so.
const OLDEST = { safari: 16, safari_ios: 16, chrome: 111, firefox: 121 };

// A page does its job where these are ignored.
const DISPENSABLE = /^(cursor|resize|scrollbar-\w+|text-wrap|align-content: safe|:-webkit-|:-moz-)/;

const problems = new Set();
checkStyles();
checkScripts();
for (const problem of problems) console.error(problem);
process.exitCode = problems.size ? 1 : 0;

function check(feature, name, place, prefix) {
  if (!feature?.__compat || DISPENSABLE.test(name)) return;
  const lacking = Object.entries(OLDEST).filter(([browser, oldest]) => {
    const works = (entry) =>
      Number.parseFloat(String(entry.version_added).replace("≤", "")) <= oldest &&
      !(Number.parseFloat(entry.version_removed) <= oldest) &&
      !entry.flags &&
      !entry.alternative_name &&
      (!entry.prefix || entry.prefix === prefix);
    return ![feature.__compat.support[browser]].flat().some(works);
  });
  const names = lacking.map((browser) => browser.join(" ")).join(", ");
  if (names) problems.add(`${place}: ${name} is missing from ${names}`);
}

function checkStyles() {
  const types = css.types;
  const functions = { ...types.gradient, ...types.image, ...types.color, ...types };
  for (const file of readdirSync("static", { recursive: true })) {
    if (!file.endsWith(".css") || file.startsWith("vendor")) continue;
    const text = readFileSync(`static/${file}`, "utf8");
    walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
      const place = `static/${file}:${node.loc?.start.line}`;
      const { type, name, property, unit } = node;
      if (type === "Declaration") {
        const prefixed = this.block?.children.some((it) => it.property === `-webkit-${property}`);
        check(css.properties[property], property, place, prefixed && "-webkit-");
      } else if (type === "Identifier" && this.declaration) {
        const owner = this.declaration.property;
        check(css.properties[owner]?.[name], `${owner}: ${name}`, place);
      } else if (type === "Function") {
        check(functions[name], `${name}()`, place);
        if (node.children.first?.name === "from")
          check(functions[name]?.relative_syntax, "a relative colour", place);
      } else if (type === "Dimension") {
        check(types.length[unit], unit, place);
      } else if (type === "PseudoClassSelector" || type === "PseudoElementSelector") {
        check(css.selectors[name], `:${name}`, place);
      } else if (type === "Atrule") {
        check(css["at-rules"][name], `@${name}`, place);
      } else if (type === "Feature" && node.kind === "media") {
        check(css["at-rules"].media[name], name, place);
      } else if (type === "FeatureRange" && node.kind === "media") {
        check(css["at-rules"].media.range_syntax, "a media range", place);
      }
      // The parser leaves a nested rule raw, unless it starts with & or @.
      const nested = ["Rule", "Atrule"].includes(type) || (type === "Raw" && /{/.test(node.value));
      if (nested && this.rule) check(css.selectors.nesting, "nesting", place);
    });
  }
}

function checkScripts() {
  const typescript = new API();
  const snapshot = typescript.createSnapshot({ openProjects: [resolve("tsconfig.json")] });
  const [{ program, checker }] = snapshot.getProjects();
  for (const file of readdirSync("static", { recursive: true })) {
    if (!file.endsWith(".js") || file.startsWith("vendor")) continue;
    const source = program.getSourceFile(resolve("static", file));
    const placeOf = (node) => `static/${file}:${source.text.slice(0, node.end).split("\n").length}`;
    const names = [];
    source.forEachChild(function visit(node) {
      if (node.kind === SyntaxKind.Identifier) names.push(node);
      for (const [feature, name] of newSyntaxIn(node)) check(feature, name, placeOf(node));
      node.forEachChild(visit);
    });
    checker.getSymbolAtLocation(names).forEach((symbol, i) => {
      if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return;
      check(...builtIn(symbol, names[i], checker), placeOf(names[i]));
    });
  }
  typescript.close();
}

function builtIn(symbol, node, checker) {
  const { name } = symbol;
  const declarer = symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "");
  const object = node.parent.name === node && node.parent.expression;
  if (!declarer && !object)
    return [javascript.builtins[name] ?? api[name] ?? api.Window[name], name];
  // TypeScript declares much in mixins, which MDN lists under each interface that has them.
  const type = object ? checker.getNonNullableType(checker.getTypeAtLocation(object)) : null;
  const found = [declarer, type?.getSymbol()?.name, object?.text, "HTMLElement", "Element"].flatMap(
    (owner) => {
      const members = api[owner] ?? javascript.builtins[owner] ?? javascript.builtins.Intl[owner];
      return (object?.text === owner && members?.[`${name}_static`]) || members?.[name] || [];
    },
  );
  return [found[0], name];
}

function* newSyntaxIn(node) {
  if (node.kind === SyntaxKind.RegularExpressionLiteral) {
    if (/\(\?<[=!]/.test(node.text))
      yield [javascript.regular_expressions.lookbehind_assertion, "lookbehind"];
    if (/\/\w*v\w*$/.test(node.text)) yield [javascript.builtins.RegExp.unicodeSets, "the v flag"];
  } else if (node.kind === SyntaxKind.ClassStaticBlockDeclaration) {
    yield [javascript.classes.static.initialization_blocks, "a static block"];
  } else if (node.kind === SyntaxKind.ImportAttributes) {
    yield [javascript.statements.import.import_attributes, "an import attribute"];
  }
}
