// As in tests/core/games_test.cpp.
const metricNames = (
  "rooms corridors doors loops dead_ends locks boss_rooms_away boss_distance critical_path " +
  "off_path_percent backtracking junctions floor_tiles width height footprint density_percent things shortcuts"
).split(" ");

export function hashOf(source, seed, floor) {
  let hash = 2166136261;
  const add = (...numbers) => numbers.forEach((number) => (hash = Math.imul(hash ^ Number(number), 16777619)));
  const addRect = (r) => add(r.x, r.y, r.width, r.height);
  const addText = (text) => new TextEncoder().encode(text).forEach((byte) => add(byte));
  const { rooms, doors, markers, grid, tiles, metrics, spawn } = source.generate(seed, floor);
  for (const room of rooms) {
    add(room.id, Object.keys(room.properties).length);
    addText(room.kind + room.role + room.template + room.node + room.shape + room.name + room.purpose);
    room.rects.forEach(addRect);
  }
  for (const door of doors) {
    add(door.id, door.roomA, door.roomB, door.key, door.oneWay, door.toFloor, door.toDoor);
    addText(door.kind);
    addRect(door.tiles);
  }
  for (const marker of markers) {
    add(marker.id, marker.x, marker.y, marker.room, marker.blocks);
    addText(marker.kind);
    add(marker.width, marker.height);
    addText(marker.facing);
  }
  addRect(grid.box);
  grid.tiles.forEach((tile, place) => add(tile, grid.rooms[place]));
  for (const layer of tiles.layers) add(layer.shifted, ...layer.cells);
  add(...tiles.solid, ...metricNames.map((name) => metrics[name] ?? -1), spawn.x, spawn.y);
  addText(source.generateJson(seed, floor));
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The lines of hashes.txt, with the hashes that this library gives. */
export async function hashLines(load, read) {
  const lines = [];
  for (const line of (await read("hashes.txt")).trim().split("\n")) {
    const [file, floor, seed] = line.split(" ");
    lines.push(`${file} ${floor} ${seed} ${hashOf(await load(await read(file)), seed, Number(floor))}\n`);
  }
  return lines.join("");
}
