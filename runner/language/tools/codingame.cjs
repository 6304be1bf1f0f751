// The globals that CodinGame gives a JavaScript or TypeScript bot.
"use strict";
const fs = require("fs");

const LINE_END = 10;
const chunk = Buffer.alloc(1 << 16);
let pending = Buffer.alloc(0);

/** @returns {number} how many bytes were read into `chunk`, which is 0 at the end of input */
function readChunk() {
  for (;;) {
    try {
      return fs.readSync(0, chunk);
    } catch (error) {
      // Any use of process.stdin stops its reads from waiting.
      if (Reflect.get(Object(error), "code") !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.05);
    }
  }
}

/** @returns {string | null} the next line without its end, or null at the end of input */
function readline() {
  const parts = [];
  for (let size = 1; size > 0 && !pending.includes(LINE_END); ) {
    parts.push(pending);
    size = readChunk();
    pending = Buffer.from(chunk.subarray(0, size));
  }
  const end = pending.indexOf(LINE_END);
  const line = Buffer.concat([...parts, pending.subarray(0, Math.max(end, 0))]);
  pending = pending.subarray(end + 1);
  return end < 0 && line.length === 0 ? null : line.toString();
}

// A bot that goes on with process.stdin gets what readline() had read ahead.
const makeStdin = Object.getOwnPropertyDescriptor(process, "stdin")?.get;
Object.defineProperty(process, "stdin", {
  configurable: true,
  get() {
    const stdin = makeStdin?.call(process);
    Object.defineProperty(process, "stdin", { value: stdin });
    stdin.on("newListener", (/** @type {string} */ event) => {
      if (event !== "data" && event !== "readable") return;
      process.nextTick(() => {
        if (pending.length > 0) stdin.unshift(pending);
        pending = Buffer.alloc(0);
      });
    });
    return stdin;
  },
});

/** @type {(text: unknown) => void} */
const putstr = (text) => void process.stdout.write(String(text));
Object.assign(globalThis, { readline, print: console.log, printErr: console.error, putstr });

// The site has no node_modules, so those above the build's folder are not searched.
Reflect.set(require("module"), "_nodeModulePaths", () => []);

// A puzzle's program runs from a copy too, and still finds the files beside its source.
const source = process.env.CGRIG_SOURCE;
if (source) {
  const modules = require("module").prototype;
  const compile = Reflect.get(modules, "_compile");
  Reflect.set(modules, "_compile", /** @this {NodeModule} @param {string} code */ function (code) {
    Reflect.set(modules, "_compile", compile);
    Object.assign(this, { filename: source, path: require("path").dirname(source) });
    return compile.call(this, code, source);
  });
}

// A bot never returns to the event loop, so output that Node queued for a full pipe would be lost.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking?.(true);

// For warm.cjs, which plays many games.
module.exports = { readline, forget: () => void (pending = Buffer.alloc(0)) };
