// The bird swarm algorithm (Meng et al., 2016), which minimises a function on the unit cube.

/** Yields each position to try, and takes its fitness in return: finite, at least 0, and better if lower. */
export type Search = Generator<number[], never, number>;

type Random = () => number;

interface Bird {
  position: number[];
  /** The best position that it has had, and the fitness there. */
  best: number[];
  fitness: number;
}

/** The paper's C and S, and its FQ. A trial is costly and a search short, so the birds fly often. */
const PULL = 1.5;
const FLY_EVERY = 3;

/** An endless search with `size` birds. The first start at `starts`, and the others at random. */
export function* birdSwarm(dimensions: number, size: number, random: Random, starts: number[][] = []): Search {
  const birds: Bird[] = [];
  while (birds.length < size) {
    const position = starts[birds.length] ?? Array.from({ length: dimensions }, random);
    birds.push({ position, best: position, fitness: yield position });
  }
  for (let step = 1;; step++) {
    birds.sort((a, b) => a.fitness - b.fitness);
    const moves = step % FLY_EVERY ? birds.map((bird) => feed(bird, birds, random)) : fly(birds, random);
    for (const [index, bird] of birds.entries()) {
      bird.position = moves[index].map((x) => Math.min(1, Math.max(0, x)));
      const fitness = yield bird.position;
      if (fitness < bird.fitness) Object.assign(bird, { best: bird.position, fitness });
    }
  }
}

/** A bird forages towards its own best and the swarm's, or keeps vigil. `birds` has the fittest first. */
function feed(bird: Bird, birds: Bird[], random: Random): number[] {
  const { position, best, fitness } = bird;
  if (random() < 0.8 + 0.2 * random()) {
    return position.map((x, d) => x + PULL * random() * (best[d] - x) + PULL * random() * (birds[0].best[d] - x));
  }
  const rival = oneOf(birds.filter((other) => other !== bird), random);
  const scale = birds.length / birds.reduce((sum, other) => sum + other.fitness, Number.EPSILON);
  const toCentre = Math.exp(-scale * fitness);
  const toRival = Math.exp(Math.sign(fitness - rival.fitness) * scale * rival.fitness);
  return position.map((x, d) => {
    const centre = birds.reduce((sum, other) => sum + other.position[d], 0) / birds.length;
    return x + toCentre * random() * (centre - x) + toRival * (2 * random() - 1) * (rival.best[d] - x);
  });
}

/** The fittest bird produces, the least fit scrounges from a producer, and the rest do either. */
function fly(birds: Bird[], random: Random): number[][] {
  const producers = birds.filter((_, rank) => rank === 0 || (rank < birds.length - 1 && random() < 0.5));
  return birds.map((bird) => {
    if (producers.includes(bird)) return bird.position.map((x) => x + gaussian(random) * x);
    const { position: lead } = oneOf(producers, random);
    const following = 0.5 + 0.4 * random();
    return bird.position.map((x, d) => x + following * random() * (lead[d] - x));
  });
}

function oneOf(birds: Bird[], random: Random): Bird {
  return birds[Math.floor(random() * birds.length)];
}

/** Box and Muller. */
function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
