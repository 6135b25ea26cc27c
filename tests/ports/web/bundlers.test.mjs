// The npm package through each bundler with its usual settings, and the result in Chromium or Node. TARBALL is its path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { atAddress, inBrowser } from "./browser.mjs";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "warren-"));
after(() => rmSync(folder, { recursive: true }));
const write = (name, text) => writeFileSync(join(folder, name), text);
const pageWith = (script) => `<!doctype html><meta charset="utf-8">${script}`;
write("package.json", "{}");
execFileSync("npm", ["install", "--offline", "--no-audit", process.env.TARBALL], { cwd: folder });

const saved = (name) => readFileSync(join(root, "tests/saved/games", name), "utf8");
const hashes = saved("hashes.txt");
const names = ["hashes.txt", ...hashes.trim().split("\n").map((line) => line.split(" ")[0])];
cpSync(join(root, "tests/ports/web/hash.mjs"), join(folder, "hash.mjs"));
/** A game that hands the hashes of the pinned levels to a function. */
const gameFor = (report) => `
  import { load } from "warren-dungeon";
  import { hashLines } from "./hash.mjs";
  const files = ${JSON.stringify(Object.fromEntries(names.map((name) => [name, saved(name)])))};
  hashLines(load, (name) => files[name]).then(${report});`;
write("game.js", gameFor("(lines) => { globalThis.lines = lines; }"));
write("server.js", gameFor("(lines) => process.stdout.write(lines)"));
write("worker.js", gameFor("(lines) => postMessage(lines)"));
write("with-worker.js", `
  new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => { globalThis.lines = data; };`);

const linesOf = async (page) => (await page.waitForFunction(() => globalThis.lines)).jsonValue();
async function linesOfBundle(name, attributes = "") {
  write(`${name}.html`, pageWith(`<script ${attributes} src="${name}/main.js"></script>`));
  return inBrowser(folder, `${name}.html`, linesOf);
}

test("webpack bundles the package, also into a worker", async () => {
  for (const entry of ["game", "with-worker"]) {
    const name = `webpack-${entry}`;
    const stats = await promisify(webpack)({
      mode: "production", context: folder, entry: `./${entry}.js`, output: { path: join(folder, name) }, performance: false,
    });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    assert.equal(await linesOfBundle(name), hashes);
  }
});

test("esbuild bundles the package for browsers and for Node, in each format", async () => {
  const bundle = async (entry, outfile, options) => {
    const { warnings } = await esbuild.build({ absWorkingDir: folder, entryPoints: [entry], outfile, bundle: true, ...options });
    assert.deepEqual(warnings, []);
  };
  for (const [format, attributes] of [["iife", ""], ["esm", 'type="module"']]) {
    await bundle("game.js", `esbuild-${format}/main.js`, { format });
    assert.equal(await linesOfBundle(`esbuild-${format}`, attributes), hashes);
  }
  for (const [format, file] of [["cjs", "node/main.cjs"], ["esm", "node/main.mjs"]]) {
    await bundle("server.js", file, { format, platform: "node" });
    assert.equal(execFileSync(process.execPath, [join(folder, file)]).toString(), hashes);
  }
});

test("Vite bundles the package, also into a worker, and serves it while developing", async () => {
  const options = { root: folder, configFile: false, logLevel: "error" };
  for (const entry of ["with-worker", "game"]) {
    write("index.html", pageWith(`<script type="module" src="/${entry}.js"></script>`));
    await vite.build(options);
    assert.equal(await inBrowser(join(folder, "dist"), "index.html", linesOf), hashes);
  }
  const server = await vite.createServer({ ...options, server: { host: "127.0.0.1" }, optimizeDeps: { entries: "index.html" } });
  try {
    await server.listen();
    assert.equal(await atAddress(server.resolvedUrls.local[0], linesOf), hashes);
  } finally {
    await server.close();
  }
});
