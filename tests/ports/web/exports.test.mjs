// Exports in the programs that they are for. WARREN is the path of the program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import validator from "gltf-validator";
import { inBrowser } from "./browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "warren-"));
after(() => rmSync(folder, { recursive: true }));
const warren = (words) => execFileSync(process.env.WARREN, words.split(" "), { cwd: folder, stdio: "pipe" });
const recipes = ["digger --preset furnished", "walk", "floorplan --preset furnished", "deck", "flow", "cave"];

test("Khronos's validator finds nothing wrong with a .glb", async () => {
  for (const recipe of [...recipes, "digger --preset tabletop --floors 3"]) {
    warren(`generate ${recipe} -o level.json`);
    warren("convert level.json level.glb --scale 1.3");
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, "level.glb"))));
    assert.deepEqual(issues.messages.filter((message) => message.severity < 2), [], recipe);
  }
});

// Runs in the page. A body walks to the boss, and then runs at the walls. Where it may be is judged by `rows`, the
// level as text.
async function walk({ rows, image }) {
  const scene = await new Promise((ready) => {
    new Phaser.Game({
      type: Phaser.CANVAS,
      physics: { default: "arcade" },
      scene: {
        preload() {
          this.load.tilemapTiledJSON("level", "level.tmj").image("sheet", image);
        },
        create() {
          ready(this);
        },
      },
    });
  });
  const map = scene.make.tilemap({ key: "level" });
  const tiles = map.addTilesetImage(map.tilesets[0].name, "sheet");
  for (const name of ["Floor", "Terrain", "Faces", "Walls", "Doors", "Things"]) map.createLayer(name, tiles);
  const solid = map.createLayer("Solid", tiles).setCollisionByExclusion([-1]).setVisible(false);
  const size = map.tileWidth;
  const spawn = map.getObjectLayer("Spawn").objects[0];
  const { body } = scene.physics.add.existing(scene.add.rectangle(spawn.x, spawn.y, size * 0.6, size * 0.6));
  scene.physics.add.collider(body.gameObject, solid);
  const place = () => [Math.floor(body.center.x / size), Math.floor(body.center.y / size)];
  let inWalls = 0;
  const step = (x, y) => {
    body.setVelocity(x * size * 8, y * size * 8);
    scene.physics.world.update(0, 1000 / 60 + 0.001);
    scene.physics.world.postUpdate();
    const [column, row] = place();
    inWalls += "# X=".includes(rows[row]?.[column] ?? " ") ? 1 : 0;
  };

  const boss = map.getObjectLayer("Rooms").objects.find((room) => room.properties.some((each) => each.value === "boss"));
  const corners = boss.polygon ?? [[0, 0], [boss.width, 0], [boss.width, boss.height], [0, boss.height]].map(([x, y]) => ({ x, y }));
  const outline = new Phaser.Geom.Polygon(corners.map(({ x, y }) => ({ x: x + boss.x, y: y + boss.y })));
  const sides = [[1, 0], [0, 1], [-1, 0], [0, -1]];
  const ways = [[place()]];
  const seen = new Set();
  const way = ways[Symbol.iterator]().find((tried) => {
    const [x, y] = tried.at(-1);
    for (const next of sides.map(([east, south]) => [x + east, y + south])) {
      if (!solid.hasTileAt(...next) && !seen.has(`${next}`) && seen.add(`${next}`)) ways.push([...tried, next]);
    }
    return outline.contains((x + 0.5) * size, (y + 0.5) * size);
  });
  let bumps = 0;
  const goTo = ([x, y]) => {
    const gap = () => [(x + 0.5) * size - body.center.x, (y + 0.5) * size - body.center.y];
    for (let i = 0; i < 600 && Math.hypot(...gap()) > size / 10; ++i) step(...gap().map((part) => part / Math.hypot(...gap())));
  };
  for (const tile of way) {
    goTo(tile);
    for (const side of sides.filter(([x, y]) => "# ".includes(rows[tile[1] + y][tile[0] + x]))) {
      for (let i = 0; i < 20; ++i) step(...side);
      bumps += 1;
      goTo(tile);
    }
  }
  return { arrived: outline.contains(body.center.x, body.center.y), inWalls, bumped: bumps > 0 };
}

test("In Phaser a body walks from the spawn point to the boss, and no wall lets it through", async () => {
  copyFileSync(new URL("node_modules/phaser/dist/phaser.js", import.meta.url), join(folder, "phaser.js"));
  writeFileSync(join(folder, "index.html"), '<script src="phaser.js"></script>');
  warren("sheet corner-4x4 corners.png");
  await inBrowser(folder, "index.html", async (page) => {
    for (const recipe of recipes) {
      warren(`generate ${recipe} -o level.json`);
      const rows = warren("convert level.json - --to txt").toString().split("\n");
      for (const [options, image] of [["--tiles art", "warren-art.png"], ["--tileset corners.png --sheet-order corner-4x4", "corners.png"]]) {
        rmSync(join(folder, "level.tmj"), { force: true });
        warren(`convert level.json level.tmj ${options}`);
        await page.reload();
        assert.deepEqual(await page.evaluate(walk, { rows, image }), { arrived: true, inWalls: 0, bumped: true }, `${recipe} ${options}`);
      }
    }
  });
});
