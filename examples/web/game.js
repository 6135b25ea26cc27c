// The arrow keys walk, keys open locks, stairs lead down, and any other key makes a new level. docs/javascript.md says how to run it.
import { load } from "warren-dungeon";

const source = await load(await (await fetch("level.json")).text());

class Dungeon extends Phaser.Scene {
  seed = source.savedSeed;
  floor = 0;
  /** @type {Map<string, number>} How many of each thing the hero holds. Things carry across floors. */
  held = new Map();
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
    if (floor === 0) this.held.clear();
    Object.assign(this, { seed, floor, level: source.generate(seed, floor) });
    this.scene.restart();
  }

  get image() {
    // The level has the path from wherever it was saved; here the image lies beside it.
    const { image, look } = this.level.tiles;
    return image.split("/").at(-1) || `node_modules/warren-dungeon/warren-art${look && "-"}${look}.png`;
  }

  preload() {
    for (const image of [this.image, ...this.level.tiles.sheets.map((sheet) => sheet.image)]) this.load.image(image, image);
  }

  /**
   * Opens a lock if the hero has all that it needs, and takes away what that uses up.
   * @param {import("warren-dungeon").Door} door
   */
  unlock({ kind, needs }) {
    const count = (/** @type {string} */ thing) => this.held.get(thing) ?? 0;
    if ((kind === "locked" && needs.length === 0) || needs.some((need) => count(need.thing) < need.count)) return false;
    for (const need of needs.filter(({ usedUp }) => usedUp)) this.held.set(need.thing, count(need.thing) - need.count);
    return true;
  }

  create() {
    const { tiles, spawn, doors, markers, grid } = this.level;
    const { box, tileWidth, tileHeight } = tiles;
    const map = this.make.tilemap({ width: box.width, height: box.height, tileWidth, tileHeight });
    map.addTilesetImage("sheet", this.image, tileWidth, tileHeight, tiles.margin, tiles.spacing, 1);
    // Rooms that were painted in Tiled bring their own images.
    for (const sheet of tiles.sheets)
      map.addTilesetImage(`sheet ${sheet.first}`, sheet.image, sheet.tileWidth, sheet.tileHeight, sheet.margin, sheet.spacing, sheet.first);

    /** @type {(name: string, cells: Iterable<number>) => Phaser.Tilemaps.TilemapLayer} */
    const addLayer = (name, cells) => {
      const layer = /** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createBlankLayer(name, map.tilesets));
      Array.from(cells).forEach((cell, place) => {
        if (cell === 0) return;
        const { gid, flipped, rotation } = Phaser.Tilemaps.Parsers.Tiled.ParseGID(cell);
        layer.putTileAt(gid, place % box.width, Math.floor(place / box.width), false).setFlipX(flipped).rotation = rotation;
      });
      return layer;
    };
    const layers = tiles.layers.map(({ name, cells, shifted }) =>
      addLayer(name, cells).setPosition(shifted ? -tileWidth / 2 : 0, shifted ? -tileHeight / 2 : 0));
    const solid = addLayer("Solid", tiles.solid).setCollision(1).setVisible(false);

    const start = spawn ?? box;
    const hero = this.add.circle((start.x - box.x + 0.5) * tileWidth, (start.y - box.y + 0.5) * tileHeight, tileWidth / 3, 0x2c7be5);
    this.body = /** @type {Phaser.Physics.Arcade.Body} */ (this.physics.add.existing(hero).body);
    this.physics.add.collider(hero, solid);
    this.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    this.body.setCollideWorldBounds(true);

    /** @type {(at: import("warren-dungeon").Rect) => Phaser.GameObjects.Zone} */
    const addZone = ({ x, y, width, height }) => this.physics.add.existing(
      this.add.zone((x - box.x) * tileWidth, (y - box.y) * tileHeight, width * tileWidth, height * tileHeight).setOrigin(0), true);
    for (const { x, y, gives } of markers.filter((marker) => marker.gives)) {
      const zone = addZone({ x, y, width: 1, height: 1 });
      this.physics.add.overlap(hero, zone, () => {
        this.held.set(gives, (this.held.get(gives) ?? 0) + 1);
        layers.find(({ layer }) => layer.name === "Things")?.removeTileAt(x - box.x, y - box.y);
        zone.destroy();
      });
    }
    // The room that the hero last stood in tells from which side they come to a door.
    let room = 0;
    const lastRoom = () => {
      const [x, y] = [Math.floor(hero.x / tileWidth) + box.x - grid.box.x, Math.floor(hero.y / tileHeight) + box.y - grid.box.y];
      return room = grid.rooms[y * grid.box.width + x] || room;
    };
    for (const door of doors.filter((each) => each.kind === "locked" || each.needs.length > 0 || each.oneWay || each.opensFrom || each.flight === "down")) {
      let open = false;
      const letsThrough = () => {
        const wrongSide = lastRoom() !== door.roomA && (door.oneWay || (door.opensFrom !== 0 && !open));
        open ||= !wrongSide && this.unlock(door);
        if (open && door.flight === "down" && door.toFloor >= 0) this.enter(this.seed, door.toFloor);
        return open && !wrongSide;
      };
      this.physics.add.collider(hero, addZone(door.tiles), undefined, () => !letsThrough());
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
