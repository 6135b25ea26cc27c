// Times rot.js's Digger. Arguments: width, height, rooms (0 fills the map), seconds.
// Prints the seconds and the rooms of an average map.
'use strict';
const { Map: Maps, RNG } = require('rot-js');

const [width, height, wanted, seconds] = process.argv.slice(2).map(Number);
const tiles = new Uint8Array(width * height);

function dig(seed, share) {
  RNG.setSeed(seed);
  const options = { roomWidth: [3, 8], roomHeight: [3, 8], dugPercentage: share, timeLimit: Infinity };
  const digger = new Maps.Digger(width, height, options);
  digger.create((x, y, wall) => { tiles[x + y * width] = wall; });
  return digger.getRooms().length;
}

function average(share, enough) {
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  let maps = 0;
  let rooms = 0;
  while (!enough(maps, elapsed())) rooms += dig(++maps, share);
  return { seconds: elapsed() / maps, rooms: rooms / maps };
}

// The Digger stops at a share of the map, not at a count. Finding that share also warms the compiler up.
let share = wanted > 0 ? 0.15 : 1;
for (let round = 0; round < 3; ++round) {
  const { rooms } = average(share, (maps) => maps === (wanted > 0 ? 60 : 1));
  if (wanted > 0) share *= wanted / rooms;
}
const result = average(share, (maps, elapsed) => maps > 0 && elapsed >= seconds);
console.log(result.seconds, result.rooms);
