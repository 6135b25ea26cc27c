// The npm package against the C library. Its arguments are the package's folder, c_seeds and warren.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, native, warren] = process.argv.slice(2);
const { load } = await import(pathToFileURL(join(folder, "warren.js")));
const seeds = 500;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

console.log("| work | measured | result | target |\n| --- | --- | --- | --- |");
for (const recipe of ["digger", "digger --preset templates", "walk", "floorplan", "deck", "flow", "cave"]) {
  const input = execFileSync(warren, ["generate", ...recipe.split(" ")], { stdio: "pipe" }).toString();
  const source = await load(input);
  const rounds = Array.from({ length: 5 }, () => {
    const began = performance.now();
    for (let seed = seeds; seed > 0; --seed) source.generate(String(seed));
    return [(performance.now() - began) / 1000, Number(execFileSync(native, [String(seeds)], { input }))];
  });
  const [wasm, c] = [0, 1].map((side) => (1e6 * median(rounds.map((round) => round[side]))) / seeds);
  const verdict = wasm > 2 * c ? ", missed" : "";
  console.log(`| \`${recipe}\` in Node | ${wasm.toFixed(0)} µs, against ${c.toFixed(0)} µs in C | ${(wasm / c).toFixed(2)} | ≤ 2${verdict} |`);
}
