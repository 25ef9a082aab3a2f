import assert from "node:assert/strict";
import { seededRandom } from "../../../ml/math/random.ts";
import { birdSwarm } from "../../../ml/tuning/swarm.ts";

function positionsOf(search, fitnessOf, count) {
  const positions = [search.next().value];
  while (positions.length < count) positions.push(search.next(fitnessOf(positions.at(-1))).value);
  return positions;
}

const bowl = (position) => position.reduce((sum, x, d) => sum + (x - 0.2 - 0.15 * d) ** 2, 0);

Deno.test("the swarm gets far nearer to the bottom of a bowl than as many random points", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const random = seededRandom(seed);
    const lowest = (positions) => Math.min(...positions.map(bowl));
    const scattered = Array.from({ length: 1000 }, () => Array.from({ length: 5 }, random));
    assert(lowest(positionsOf(birdSwarm(5, 20, random), bowl, 1000)) < lowest(scattered) / 10);
  }
});

Deno.test("birds start where they are told, and stay in the cube even when all fitness is zero", () => {
  for (const fitnessOf of [() => 0, ([x]) => 1 - x]) {
    const positions = positionsOf(birdSwarm(2, 4, seededRandom(1), [[0.5, 0.25]]), fitnessOf, 500);
    assert.deepEqual(positions[0], [0.5, 0.25]);
    assert(positions.flat().every((x) => x >= 0 && x <= 1));
  }
});
