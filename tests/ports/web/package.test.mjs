// The npm package, installed from its tarball in an empty folder. TARBALL is its path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { inBrowser } from "./browser.mjs";
import { hashLines } from "./hash.mjs";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "warren-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder }).toString();
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", process.env.TARBALL);
const installed = join(folder, "node_modules/warren-dungeon");
const { load, WarrenError } = await import(pathToFileURL(join(installed, "warren.js")));
const saved = (name) => readFileSync(join(root, "tests/saved/games", name), "utf8");
cpSync(join(root, "examples/web"), folder, { recursive: true });

test("Node gives the pinned levels", async () => {
  assert.equal(await hashLines(load, saved), saved("hashes.txt"));
});

test("Node gives what the program does, for each preset of each generator", async () => {
  const warren = (...words) => execFileSync(process.env.WARREN, words, { cwd: folder, stdio: "pipe" }).toString();
  for (const { name, presets } of JSON.parse(warren("describe", "--json")).generators) {
    for (const preset of presets) {
      warren("generate", name, "--preset", preset.name, "--seeds", "1..10", "-o", "native");
      const native = (seed) => readFileSync(join(folder, `native/${seed}.json`), "utf8");
      const source = await load(native(1));
      for (let seed = 2; seed <= 10; ++seed) assert.ok(source.generateJson(`${seed}`) === native(seed), `${name} ${preset.name} ${seed}`);
    }
  }
});

test("The manual's example runs, and its types check", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/javascript.md"), "utf8"));
  writeFileSync(join(folder, "example.js"), example);
  assert.match(run(process.execPath, "example.js"), /boss/);
  writeFileSync(join(folder, "typed.ts"), example.replace(/import .*node:fs";/, "declare const readFileSync: (...words: string[]) => string;"));
  run(join(root, "tests/ports/web/node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts");
});

test("Refusals have codes, properties their types, and settings outlast many other sources", async () => {
  await assert.rejects(load("{"), (error) => error instanceof WarrenError && error.code === "bad_file");
  const source = await load(saved("walk.json"));
  assert.throws(() => source.generate(7), { code: "bad_argument" });
  assert.throws(() => source.set("rooms", -1), { code: "bad_parameter" });
  const boss = source.generate("1").rooms.find((room) => room.role === "boss");
  assert.deepEqual(boss.properties, { level: 3, loot: "gem", lit: true, waves: [1, 2] });
  source.set("rooms", 15);
  for (let i = 0; i < 40; ++i) await load(saved("deck.json"));
  assert.equal(source.generate("1").metrics.rooms, 15);
  assert.equal(source.params().find((param) => param.key === "rooms").value, "15");
});

test("The WebAssembly is within 1 MB, gzipped", (context) => {
  const bytes = gzipSync(readFileSync(join(installed, "warren-wasm.mjs"))).length;
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1_000_000);
});

test("Chromium gives the pinned levels, and the example game a new level on each key", async () => {
  cpSync(join(root, "tests/ports/web/node_modules/phaser/dist/phaser.min.js"), join(folder, "node_modules/phaser/dist/phaser.min.js"));
  cpSync(join(root, "tests/saved/games"), join(folder, "games"), { recursive: true });
  cpSync(join(root, "tests/ports/web/hash.mjs"), join(folder, "hash.mjs"));
  await inBrowser(folder, "index.html", async (page) => {
    const pictures = [];
    for (const seed of [1, 2]) {
      await page.waitForFunction((text) => document.title.startsWith(text), `Seed ${seed}.`);
      pictures.push(await page.screenshot());
      await page.keyboard.press("Space");
    }
    assert.notDeepEqual(pictures[0], pictures[1]);
    const lines = await page.evaluate(async () => {
      const read = async (name) => (await fetch(`games/${name}`)).text();
      return (await import("/hash.mjs")).hashLines((await import("warren-dungeon")).load, read);
    });
    assert.equal(lines, saved("hashes.txt"));
  });
});
