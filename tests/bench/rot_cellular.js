// Times rot.js's Cellular: four generations, and then `connect`. Arguments: width, height, seconds.
// Prints the seconds of an average map, and its one cave.
'use strict';
const { Map: Maps, RNG } = require('rot-js');

const [width, height, seconds] = process.argv.slice(2).map(Number);
const tiles = new Uint8Array(width * height);

function grow(seed) {
  RNG.setSeed(seed);
  const cave = new Maps.Cellular(width, height);
  cave.randomize(0.5);
  for (let generation = 0; generation < 4; ++generation) cave.create();
  cave.connect((x, y, open) => { tiles[x + y * width] = open; }, 1);
}

// These warm the compiler up.
for (let seed = 1; seed <= 30; ++seed) grow(seed);
const began = performance.now();
let maps = 0;
while (maps === 0 || performance.now() - began < 1000 * seconds) grow(++maps);
console.log((performance.now() - began) / 1000 / maps, 1);
