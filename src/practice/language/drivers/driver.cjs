// Checks a file's syntax and, if told of a function in it, calls that for each case.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { dirname, resolve } = require("path");
const { inspect } = require("util");
const vm = require("vm");

const [filename, owner, name, roles, line] = process.argv.splice(2);
const [casePath, answerPath] = [resolve("input"), resolve("answer")];
const exit = process.exit;

// Stdin is the judge's line to us, so what would read it is left out, like what calls the function.
const READERS = ["stdin", "readFileSync", "readSync"];
const DEFINITION =
  /^\s*(?:(?:async\s+)?function\b[\s*]*([\w$]+)|class\s+([\w$]+)|(?:(?:const|let|var)\s+)?([\w$.]+)\s*=\s*(?:async\s*)?(?:function\b|class\b|(?:\([^()]*\)|[\w$]+)\s*=>))/;

// A module as a script, line for line.
function asScript(text) {
  const required = (whole, names, from) => {
    const bindings = names.replace(/\*\s*as\s/, "").replace(/\sas\s/g, ": ");
    const each = bindings.match(/\{[^}]*\}|[\w$]+/g).map((binding) => `${binding} = require(${from})`);
    return `var ${each.join(", ")};`;
  };
  return text
    .replace(/^#!.*/, "")
    .replace(/^import\s+([\w$\s{},*]+?)\s*from\s*(["'][^"']*["']);?/gm, required)
    .replace(/^import\s*(["'][^"']*["'])/gm, "require($1)")
    .replace(/\bimport\.meta\b/g, "({})")
    .replace(/^export\s*\{[^}]*\}/gm, (list) => list.replace(/./g, ""))
    .replace(/^export\s+(?:default\s+(?=(?:function|class)\s+[\w$])|(?!default))/gm, "")
    .replace(/^export\s+default\b/gm, "module.exports =");
}

function syntaxError(text) {
  // Only the body of an async function may both return and await.
  try {
    vm.compileFunction(text, [], { filename });
  } catch (error) {
    try {
      new (async () => {}).constructor(text);
    } catch {
      return error;
    }
  }
}

// A statement ends where the text so far is whole, and the next line starts anew at the margin.
function statementsOf(text) {
  const statements = [{ text: "", first: 1 }];
  const margin = Math.min(...(text.match(/^[ \t]*(?=[\w$])/gm) ?? []).map((indent) => indent.length));
  for (const [index, row] of text.split("\n").entries()) {
    const [open, start] = [statements.at(-1), row.search(/\S/) === margin ? row.trim() : ""];
    const isWord = /^(?!(?:else|catch|finally)\b)[\w$]/.test(start);
    const isBracket = /^[([]/.test(start) && /[;}]\s*$/.test(open.text);
    if ((isWord || isBracket) && !syntaxError(open.text)) statements.push({ text: "", first: index + 1 });
    statements.at(-1).text += `${row}\n`;
    statements.at(-1).last = index + 1;
  }
  return statements.map((statement) => ({
    ...statement,
    defines: DEFINITION.exec(statement.text)?.slice(1).find(Boolean),
    words: statement.text.replace(/\/\/.*|\/\*[^]*?\*\//g, "").match(/[\w$]+/g) ?? [],
  }));
}

// Drops the statements that would call the function or read the input, however indirectly.
function withoutMain(statements) {
  const unwanted = new Set([name, ...READERS]);
  const isUnwanted = ({ words }) => words.some((word) => unwanted.has(word));
  const functions = statements.filter(({ defines, text }) => defines && !/^\s*class\b/.test(text));
  for (const _ of functions) functions.filter(isUnwanted).forEach(({ defines }) => unwanted.add(defines));
  return statements.filter((each) => each.defines || (each.first <= line && line <= each.last) || !isUnwanted(each));
}

// Runs each statement apart, since those that use the input will fail. Functions are hoisted.
function load(text) {
  const module = { exports: {} };
  const names = { module, exports: module.exports, __filename: filename, __dirname: dirname(filename) };
  Object.assign(globalThis, names, { require: createRequire(filename) });
  process.exit = () => {
    throw new Error("process.exit was called");
  };
  const mode = /^\s*["']use strict["']/m.test(text) ? '"use strict";' : "";
  const isHoisted = (statement) => /^\s*function\b/.test(statement.text);
  for (const statement of withoutMain(statementsOf(text)).sort((a, b) => isHoisted(b) - isHoisted(a))) {
    try {
      vm.runInThisContext(`${mode}\n${statement.text}`, { filename, lineOffset: statement.first - 2 });
    } catch (error) {
      console.error(`${filename}:${statement.first}: passed over: ${error}`);
    }
  }
}

// The function may be global, in an object or a class, or only exported.
function find() {
  const attempt = (code) => vm.runInThisContext(`try { ${code} } catch {}`);
  const [holder, exported] = [attempt(owner), globalThis.module.exports];
  const call = (object) => object[name].bind(object);
  if (!owner) return attempt(name) ?? exported;
  const found = holder ?? exported;
  return found[name] ? call(found) : (...values) => call(new found())(...values);
}

function serve() {
  const solution = find();
  while (fs.readSync(0, Buffer.alloc(1)) > 0) {
    const numbers = fs.readFileSync(casePath, "utf8").trim().split("\n").map(Number);
    const values = { n: numbers[0], count: numbers[1], sprints: numbers.slice(2) };
    const result = solution(...roles.split(",").map((role) => values[role]));
    const shown = typeof result === "bigint" ? result : inspect(result, { breakLength: Infinity, compact: true });
    fs.writeFileSync(answerPath, `${typeof result === "string" ? JSON.stringify(result) : shown}\n`);
  }
}

try {
  // We never return to the event loop, so what is printed must not wait for it.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
  const text = asScript(fs.readFileSync("solution.txt", "utf8"));
  const error = syntaxError(text);
  if (error) throw error;
  if (name) {
    load(text);
    serve();
  }
  exit(0);
} catch (error) {
  console.error(error?.stack ?? error);
  exit(1);
}
