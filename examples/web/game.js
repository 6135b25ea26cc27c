// The arrow keys walk, stairs lead down, and any other key makes a new level. docs/javascript.md says how to run it.
import { load } from "warren-dungeon";

const source = await load(await (await fetch("level.json")).text());

class Dungeon extends Phaser.Scene {
  seed = source.savedSeed;
  floor = 0;
  /** @type {Phaser.Physics.Arcade.Body | undefined} */
  body;
  /** @type {Phaser.Types.Input.Keyboard.CursorKeys | undefined} */
  arrows;

  level = source.generate(this.seed, this.floor);

  /**
   * @param {string} seed
   * @param {number} floor
   */
  enter(seed, floor) {
    Object.assign(this, { seed, floor, level: source.generate(seed, floor) });
    this.scene.restart();
  }

  get image() {
    // The level has the path from wherever it was saved; here the image lies beside it.
    return this.level.tiles.image.split("/").at(-1) || "node_modules/warren-dungeon/warren-art.png";
  }

  preload() {
    this.load.image(this.image, this.image);
  }

  create() {
    const { tiles, spawn, doors } = this.level;
    const { box, tileWidth, tileHeight } = tiles;
    const map = this.make.tilemap({ width: box.width, height: box.height, tileWidth, tileHeight });
    map.addTilesetImage("sheet", this.image, tileWidth, tileHeight, tiles.margin, tiles.spacing, 1);

    /** @type {(name: string, cells: Iterable<number>) => Phaser.Tilemaps.TilemapLayer} */
    const addLayer = (name, cells) => {
      const layer = /** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createBlankLayer(name, "sheet"));
      Array.from(cells).forEach((cell, place) => {
        if (cell === 0) return;
        const { gid, flipped, rotation } = Phaser.Tilemaps.Parsers.Tiled.ParseGID(cell);
        layer.putTileAt(gid, place % box.width, Math.floor(place / box.width), false).setFlipX(flipped).rotation = rotation;
      });
      return layer;
    };
    for (const { name, cells, shifted } of tiles.layers) {
      addLayer(name, cells).setPosition(shifted ? -tileWidth / 2 : 0, shifted ? -tileHeight / 2 : 0);
    }
    const solid = addLayer("Solid", tiles.solid).setCollision(1).setVisible(false);

    const start = spawn ?? box;
    const hero = this.add.circle((start.x - box.x + 0.5) * tileWidth, (start.y - box.y + 0.5) * tileHeight, tileWidth / 3, 0x2c7be5);
    this.body = /** @type {Phaser.Physics.Arcade.Body} */ (this.physics.add.existing(hero).body);
    this.physics.add.collider(hero, solid);
    this.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    this.body.setCollideWorldBounds(true);
    for (const { tiles: at, toFloor } of doors.filter((door) => door.flight === "down" && door.toFloor >= 0)) {
      const stairs = this.add.zone((at.x - box.x) * tileWidth, (at.y - box.y) * tileHeight, at.width * tileWidth, at.height * tileHeight);
      this.physics.add.overlap(hero, this.physics.add.existing(stairs.setOrigin(0), true), () => this.enter(this.seed, toFloor));
    }
    this.cameras.main.setZoom(2).startFollow(hero, true);

    this.arrows = this.input.keyboard?.createCursorKeys();
    this.input.keyboard?.on("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (!/^(Arrow|Shift|Control|Alt|Meta)/.test(event.key)) this.enter(String((Number(this.seed) || 0) + 1), 0);
    });
    document.title = `Seed ${this.seed}. Floor ${this.floor + 1}. Arrows walk; any other key makes a new level.`;
  }

  update() {
    if (!this.arrows) return;
    const { left, right, up, down } = this.arrows;
    this.body?.setVelocity(120 * (Number(right.isDown) - Number(left.isDown)), 120 * (Number(down.isDown) - Number(up.isDown)));
  }
}

new Phaser.Game({
  scene: Dungeon,
  pixelArt: true,
  backgroundColor: "#1f1d2b",
  physics: { default: "arcade" },
  scale: { mode: Phaser.Scale.RESIZE },
});
