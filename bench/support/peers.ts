// The crawlers that bench/peers.ts runs beside Godwit, and how they are installed.
import { join } from "node:path";
import { cached, succeed } from "./cache.ts";

/** Another crawler, at a pinned version. */
export interface Peer {
  name: string;
  version: string;
  /** Its npm or Python package. */
  package: string;
  /** In bench/peers/. It takes an output file, the requests at once and the seeds, and writes a line for each page. */
  program: string;
}

/** By the names that `--only` takes. */
export const PEERS: Record<string, Peer> = {
  scrapy: { name: "Scrapy", version: "2.19.0", package: "scrapy", program: "scrapy_http.py" },
  crawlee: { name: "Crawlee", version: "3.18.1", package: "@crawlee/cheerio", program: "crawlee_http.mjs" },
  crawl4ai: { name: "Crawl4AI", version: "0.9.5", package: "crawl4ai", program: "crawl4ai_http.py" },
};

/** Installs a peer unless it is cached, and gives the start of its command line. */
export async function install(peer: Peer): Promise<string[]> {
  const program = join(import.meta.dirname!, "..", "peers", peer.program);
  const isPython = program.endsWith(".py");
  const folder = await cached(`${peer.name}-${peer.version}`, async (folder) => {
    if (isPython) {
      await succeed(folder, "python3", "-m", "venv", ".");
      await succeed(folder, join(folder, "bin", "pip"), "install", "--quiet", `${peer.package}==${peer.version}`);
    } else {
      const flags = ["--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error"];
      await succeed(folder, "npm", "install", ...flags, `${peer.package}@${peer.version}`);
    }
  });
  return isPython ? [join(folder, "bin", "python"), program] : ["node", program, folder];
}
