import * as fc from "fast-check";
import { pageRanks } from "../../../ml/strategies/pagerank.ts";
import { isNear } from "./visits.ts";

Deno.test("the ranks of any graph solve PageRank's equation", () => {
  const size = 12;
  const targets = fc.uniqueArray(fc.nat(size - 1), { maxLength: 5 });
  const property = fc.property(fc.array(targets, { maxLength: size }), (links) => {
    const ranks = pageRanks({ size, links });
    const chance = (from, to) => links[from]?.length ? links[from].includes(to) / links[from].length : 1 / size;
    return ranks.every((rank, to) =>
      isNear(rank, 0.15 / size + 0.85 * ranks.reduce((sum, other, from) => sum + other * chance(from, to), 0), 1e-3)
    );
  });
  fc.assert(property, { seed: 1 });
});
