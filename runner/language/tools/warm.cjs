// warm.cjs BOT: the warm runtime of a JavaScript or TypeScript bot, which runner/match/runtime.h
// describes. Each game runs in a new context, with globals and built-in objects of its own.
"use strict";
const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const vm = require("vm");
const input = require("./codingame.cjs");

const [COMMANDS, REPORTS] = [3, 4];
const NEED_NO_EVENT_LOOP = /^(node:)?(assert(\/strict)?|buffer|fs|os|path|perf_hooks|util)$/;
const file = path.resolve(process.argv[2]);
const takesTurns = process.env.CGRIG_WARM === "turns";
delete process.env.CGRIG_WARM;

const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
  filename: file,
});
const builtIns = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
/** Node's own globals, of which only those that the bot names are worth copying for each game. */
const named = Object.getOwnPropertyNames(globalThis).filter((name) => !builtIns.has(name) && source.includes(name));

/** It is thrown through the bot when its game is over. */
const GAME_OVER = Symbol("game over");
/** @type {number | undefined} the bot's exit code, once it has ended */
let exitCode;

/** @type {(what: string) => never} */
function giveUp(what) {
  fs.writeSync(REPORTS, `unfit it uses ${what}, which needs a Node of its own\n`);
  return process.exit(1);
}

/** @type {(code: number) => never} */
function end(code) {
  exitCode ??= code;
  throw GAME_OVER;
}

/** @param {unknown} error what the bot threw */
function noteFailure(error) {
  if (exitCode === undefined) console.error(error);
  exitCode ??= 1;
}

/** @param {number} fd */
function newOutput(fd) {
  /** @type {(text: string, done?: unknown) => boolean} */
  const write = (text, done) => {
    if (exitCode !== undefined) throw GAME_OVER;
    if (typeof done === "function") giveUp("a callback on its output");
    fs.writeFileSync(fd, text);
    return true;
  };
  return /** @type {NodeJS.WriteStream} */ (/** @type {unknown} */ ({ fd, write }));
}

function newProcess() {
  const own = Object.create(process, {
    stdin: { get: () => giveUp("process.stdin") },
    stdout: { value: newOutput(1) },
    stderr: { value: newOutput(2) },
    exitCode: { value: undefined, writable: true },
    argv: { value: [process.execPath, file], writable: true },
    env: { value: { ...process.env }, writable: true },
  });
  own.exit = (/** @type {number | undefined} */ code) => end(Number(code ?? own.exitCode ?? 0) & 255);
  for (const name of ["nextTick", "on", "once"]) own[name] = () => giveUp(`process.${name}`);
  return own;
}

/** @param {NodeJS.Process} ownProcess */
function newGlobals(ownProcess) {
  // Where Node has this constant, globals are as fast as in the main context.
  const globals = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  for (const name of named) {
    const isTimer = /^set[A-Z]/.test(name);
    globals[name] = isTimer ? () => giveUp(name) : Reflect.get(globalThis, name);
  }
  const { stdout, stderr } = ownProcess;
  const console = new Console({ stdout, stderr, ignoreErrors: false, colorMode: false });
  return Object.assign(globals, {
    global: vm.runInContext("globalThis", globals),
    process: ownProcess,
    console,
    print: console.log,
    printErr: console.error,
    putstr: (/** @type {unknown} */ text) => void stdout.write(String(text)),
    readline: () => (exitCode === undefined ? (input.readline() ?? (takesTurns ? end(0) : null)) : end(0)),
  });
}

/** @param {NodeJS.Process} ownProcess */
function startBot(ownProcess) {
  const module = { exports: {} };
  const ownRequire = (/** @type {string} */ name) =>
    NEED_NO_EVENT_LOOP.test(name) ? require(name) : giveUp(`the module ${JSON.stringify(name).slice(0, 30)}`);
  ownRequire.main = module;
  input.forget();
  try {
    script.runInContext(newGlobals(ownProcess)).call(module.exports, module.exports, ownRequire, module, file, path.dirname(file));
  } catch (error) {
    noteFailure(error);
  }
}

function serve() {
  fs.writeSync(REPORTS, `ready ${process.pid}\n`);
  if (fs.readSync(COMMANDS, Buffer.alloc(1)) === 0) process.exit(1);
  exitCode = undefined;
  const ownProcess = newProcess();
  startBot(ownProcess);
  // By then the bot's promises have run as far as they can.
  setImmediate(() => {
    if (process.getActiveResourcesInfo().some((kind) => kind.startsWith("FSReq"))) giveUp("callbacks of fs");
    fs.writeSync(REPORTS, `ended ${(exitCode ?? Number(ownProcess.exitCode ?? 0) & 255) << 8} 0\n`);
    serve();
  });
}

process.on("unhandledRejection", noteFailure).on("uncaughtException", noteFailure);
serve();
