// A level as plain data, copied out of the structs of warren.h. Each of their members is one 32-bit word.
import type { Core } from "./warren-core.mjs";

/** In tiles. y points down, and coordinates may be negative. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Details {
  name: string;
  note: string;
  properties: Record<string, unknown>;
}

/**
 * How a template lies: mirrored from left to right if that is set, and then turned clockwise by quarters.
 * The box around its floor then has its top left tile at `x` and `y`.
 */
export interface Placed {
  x: number;
  y: number;
  turns: number;
  mirrored: boolean;
}

export interface Room extends Details {
  id: number;
  kind: "room" | "corridor";
  role: string;
  template: string;
  node: string;
  shape: "plain" | "round" | "cave";
  /** Its floor. */
  rects: Rect[];
  /** How hard it is meant to be, from 0 to 100; -1 if it has none. The rooms of a mission have one. */
  intensity: number;
  /** What it is furnished as, such as "library"; may be empty. */
  purpose: string;
  /** The fewest doors from the start; -1 if no way leads here. */
  distance: number;
  /** Null unless it has the floor of a template. */
  placed: Placed | null;
}

/** So many of a thing that markers give. Things of one name are interchangeable, on all floors. */
export interface Need {
  thing: string;
  count: number;
  /** Opening the lock takes them from the player. */
  usedUp: boolean;
}

export interface Door extends Details {
  id: number;
  kind: "door" | "open" | "secret" | "locked" | "exit" | "barred" | "sealed";
  tiles: Rect;
  roomA: number;
  /** 0 for a door with one room. */
  roomB: number;
  /** The id of the marker that is all it needs, or 0. */
  key: number;
  /** From `roomA` only. */
  oneWay: boolean;
  /** Where stairs lead, from 0; else -1. */
  toFloor: number;
  toDoor: number;
  flight: "none" | "up" | "down";
  /** Such as "barred_door", which behaves as its kind does; mostly empty. */
  variant: string;
  /** All of these open it, and it stays open. Stairs can have them too. */
  needs: Need[];
  /** A shortcut is first passed from this room, and then both ways; else 0. */
  opensFrom: number;
  /** A secret door, or stairs that look like wall. */
  secret: boolean;
}

export interface Marker extends Details {
  id: number;
  kind: string;
  x: number;
  y: number;
  room: number;
  blocks: boolean;
  /** The thing that a player gains here; mostly empty. */
  gives: string;
  /** Of its footprint from `x` and `y`, as it lies. */
  width: number;
  height: number;
  /** Where its front points. */
  facing: "none" | "north" | "east" | "south" | "west";
}

/** What the numbers of a grid stand for. */
export const tileNames = [
  "wall", "floor", "corridor", "door", "open", "secret", "locked", "exit", "barred", "sealed", "earth",
] as const;

/** Arrays hold the tiles of the box, row by row. */
export interface Grid {
  box: Rect;
  tiles: Uint8Array;
  /** Whose floor it is, or 0. */
  rooms: Int32Array;
}

export interface Layer {
  name: string;
  /** As in Tiled: 0, or the tile's number plus 1, with flags for flips in the top three bits. */
  cells: Uint32Array;
  /** To be drawn half a tile up and to the left. */
  shifted: boolean;
  /** In percent. */
  opacity: number;
}

/** An image of painted rooms. A tile that is larger than a cell reaches up and to the right. */
export interface Sheet {
  name: string;
  /** Its path as the file has it. */
  image: string;
  /** A colour that stands for nothing, as "ff00ff"; mostly empty. */
  transparent: string;
  /** The number that its first tile has in a cell. */
  first: number;
  count: number;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  columns: number;
}

export interface Tiles {
  box: Rect;
  /** Its path as the file has it; empty for the package's warren-art.png. */
  image: string;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  columns: number;
  /** 1 where nobody can ever walk. */
  solid: Uint8Array;
  layers: Layer[];
  /** Of Warren's own art. The package has warren-art-crypt.png and so on. */
  look: "" | "crypt" | "grove" | "keep";
  /** In order of `first`. Numbers below the first of these are tiles of `image`. */
  sheets: Sheet[];
  /** In pixels. The tiles of `image` are to be scaled to this size. */
  cellWidth: number;
  cellHeight: number;
}

export interface Level {
  rooms: Room[];
  doors: Door[];
  markers: Marker[];
  /** The tile where a player begins; null if the level has no start. */
  spawn: { x: number; y: number } | null;
  grid: Grid;
  tiles: Tiles;
  /** One that has no value is left out. */
  metrics: Record<string, number>;
}

export function list<T>(count: number, item: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; ++index) items.push(item(index));
  return items;
}

/** Reads the members of structs in turn. */
export class Reader {
  private place: number;

  constructor(private readonly core: Core, address: number) {
    this.place = address >>> 2;
  }

  number(): number {
    return this.core.HEAP32[this.place++];
  }

  text<T extends string>(): T {
    return this.core.UTF8ToString(this.number()) as T;
  }

  rect(): Rect {
    return { x: this.number(), y: this.number(), width: this.number(), height: this.number() };
  }

  /** A pointer and a count. */
  items<T>(item: (reader: Reader) => T): T[] {
    const first = new Reader(this.core, this.number());
    return list(this.number(), () => item(first));
  }

  /** A pointer that may be null. */
  optional<T>(item: (reader: Reader) => T): T | null {
    const address = this.number();
    return address === 0 ? null : item(new Reader(this.core, address));
  }

  /** A copy of what a pointer has for each tile of a box. */
  perTile(box: Rect, bytes: number): ArrayBuffer {
    const address = this.number();
    return this.core.HEAPU8.slice(address, address + box.width * box.height * bytes).buffer;
  }

  details(): Details {
    const own = new Reader(this.core, this.number());
    const property = (each: Reader): [string, unknown] => {
      const [name, type, text] = [each.text(), each.text(), each.text()];
      return [name, type === "string" ? text : JSON.parse(text)];
    };
    return { name: own.text(), note: own.text(), properties: Object.fromEntries(own.items(property)) };
  }
}

function readRoom(r: Reader): Room {
  return {
    id: r.number(), kind: r.text(), role: r.text(), template: r.text(), node: r.text(), shape: r.text(),
    rects: r.items((each) => each.rect()), ...r.details(), intensity: r.number(), purpose: r.text(),
    distance: r.number(),
    placed: r.optional((own) => ({ x: own.number(), y: own.number(), turns: own.number(), mirrored: own.number() !== 0 })),
  };
}

function readSheet(r: Reader): Sheet {
  return {
    name: r.text(), image: r.text(), transparent: r.text(), first: r.number(), count: r.number(), tileWidth: r.number(),
    tileHeight: r.number(), margin: r.number(), spacing: r.number(), columns: r.number(),
  };
}

function readDoor(r: Reader): Door {
  return {
    id: r.number(), kind: r.text(), tiles: r.rect(), roomA: r.number(), roomB: r.number(), key: r.number(),
    oneWay: r.number() !== 0, toFloor: r.number(), toDoor: r.number(), flight: r.text(), ...r.details(),
    variant: r.text(), needs: r.items((each) => ({ thing: each.text(), count: each.number(), usedUp: each.number() !== 0 })),
    opensFrom: r.number(), secret: r.number() !== 0,
  };
}

function readMarker(r: Reader): Marker {
  return {
    id: r.number(), kind: r.text(), x: r.number(), y: r.number(), room: r.number(), blocks: r.number() !== 0,
    ...r.details(), gives: r.text(), width: r.number(), height: r.number(), facing: r.text(),
  };
}

export function readLevel(core: Core, level: number): Level {
  const at = (address: number): Reader => {
    if (address === 0) throw new RangeError("Warren has run out of memory.");
    return new Reader(core, address);
  };
  const all = <T>(noun: string, read: (reader: Reader) => T): T[] =>
    list(core[`_warren_${noun}_count`](level), (index) => read(at(core[`_warren_${noun}_at`](level, index))));

  const metrics: Record<string, number> = {};
  for (let index = 0, name; (name = core._warren_metric_name(index)) !== 0; ++index) {
    const value = core._warren_level_metric(level, name);
    if (value >= 0) metrics[core.UTF8ToString(name)] = value;
  }
  const spawn = core._warren_level_spawn(level);
  const grid = at(core._warren_level_grid(level));
  const gridBox = grid.rect();
  const tiles = at(core._warren_level_tiles(level));
  const box = tiles.rect();
  const readLayer = (index: number): Layer => {
    const r = at(core._warren_layer_at(level, index));
    return { name: r.text(), cells: new Uint32Array(r.perTile(box, 4)), shifted: r.number() !== 0, opacity: r.number() };
  };
  return {
    rooms: all("room", readRoom),
    doors: all("door", readDoor),
    markers: all("marker", readMarker),
    spawn: spawn === 0 ? null : { x: at(spawn).rect().x, y: at(spawn).rect().y },
    grid: { box: gridBox, tiles: new Uint8Array(grid.perTile(gridBox, 1)), rooms: new Int32Array(grid.perTile(gridBox, 4)) },
    tiles: {
      box, image: tiles.text(), tileWidth: tiles.number(), tileHeight: tiles.number(), margin: tiles.number(),
      spacing: tiles.number(), columns: tiles.number(), solid: new Uint8Array(tiles.perTile(box, 1)),
      layers: list(tiles.number(), readLayer), look: tiles.text(), sheets: tiles.items(readSheet),
      cellWidth: tiles.number(), cellHeight: tiles.number(),
    },
    metrics,
  };
}
