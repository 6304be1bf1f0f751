// Drives headless Chromium over its debugging pipe: node browser.js PAGE STEP...
// A step is key:NAME, click:SELECTOR, width:PIXELS, theme:light|dark, reload, back, open:FILE[#ADDRESS], shot:FILE, or an
// expression whose value is printed. After open:FILE# the address is the one that the last page had. A page error fails the run.
const { spawn } = require("child_process");
const fs = require("fs");
const { pathToFileURL } = require("url");

const profile = fs.mkdtempSync(`${require("os").tmpdir()}/cgrig-browser-`);
const flags = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--hide-scrollbars",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--remote-debugging-pipe",
  "--window-size=1160,1100",
  `--user-data-dir=${profile}`,
];
if (process.getuid() === 0) flags.push("--no-sandbox");
const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
browser.on("exit", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 9 }));

const waiting = new Map();
let [received, lastId, sessionId] = ["", 0, undefined];
browser.stdio[4].setEncoding("utf8").on("data", (data) => {
  const messages = (received + data).split("\0");
  received = messages.pop();
  for (const message of messages.map((text) => JSON.parse(text))) {
    const fetched = message.method === "Network.requestWillBeSent" && message.params.type !== "Document";
    if (
      fetched ||
      message.error ||
      message.result?.exceptionDetails ||
      message.method === "Runtime.exceptionThrown"
    ) {
      console.error(JSON.stringify(message));
      process.exitCode = 1;
    }
    waiting.get(message.id ?? message.method)?.(message.result);
  }
});
const until = (key) => new Promise((resolve) => waiting.set(key, resolve));
const send = (method, params) => {
  browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
  return until(lastId);
};

const evaluate = async (expression) =>
  (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value;
const settle = () => evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");

/** Loads a page afresh, even if only the address after its # is new. */
async function open(place) {
  const [file, address] = place.split("#");
  const hash = address === "" ? await evaluate("location.hash") : address ? `#${address}` : "";
  for (const url of ["about:blank", pathToFileURL(file).href + hash])
    await Promise.all([until("Page.loadEventFired"), send("Page.navigate", { url })]);
  await settle();
}

async function main(page, steps) {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Network"]) await send(`${domain}.enable`);
  await open(page);
  for (const step of steps) {
    if (step.startsWith("key:")) {
      const key = step.slice(4);
      await send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key.length === 1 ? key : undefined });
      await send("Input.dispatchKeyEvent", { type: "keyUp", key });
    } else if (step.startsWith("click:")) {
      const { x, y } = await evaluate(`{
        const target = document.querySelector(${JSON.stringify(step.slice(6))});
        target.scrollIntoView({ block: "center", inline: "center" });
        target.getClientRects()[0].toJSON();
      }`);
      for (const type of ["mousePressed", "mouseReleased"])
        await send("Input.dispatchMouseEvent", { type, x: x + 4, y: y + 4, button: "left", clickCount: 1 });
      await settle();
    } else if (step.startsWith("width:")) {
      const width = Number(step.slice(6));
      await send("Emulation.setDeviceMetricsOverride", { width, height: 844, deviceScaleFactor: 1, mobile: width < 800 });
      await settle();
    } else if (step.startsWith("theme:")) {
      await send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: step.slice(6) }] });
      await settle();
    } else if (step === "reload") {
      await Promise.all([until("Page.loadEventFired"), send("Page.reload")]);
      await settle();
    } else if (step === "back") {
      await evaluate('new Promise((done) => { addEventListener("hashchange", () => done()); history.back(); })');
    } else if (step.startsWith("open:")) {
      await open(step.slice(5));
    } else if (step.startsWith("shot:")) {
      fs.writeFileSync(
        step.slice(5),
        (await send("Page.captureScreenshot", { captureBeyondViewport: true })).data,
        "base64",
      );
    } else {
      console.log(await evaluate(step));
    }
  }
  sessionId = undefined;
  send("Browser.close");
}
main(process.argv[2], process.argv.slice(3));
