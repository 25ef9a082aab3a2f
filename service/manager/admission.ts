import type { GivenOptions } from "../../core/config/options.ts";
import { checkExamples } from "../../core/config/plan.ts";
import { readSecrets } from "../../core/config/secrets.ts";
import { fieldError, JobError } from "../../core/errors.ts";
import type { ReaderThread } from "../reader/reader_thread.ts";
import { checkNoNewOrigins, checkNoPrivateAddress, checkSeedUrls } from "./policy.ts";
import type { ManagerSettings } from "./runner.ts";

/** Decides whether this server may run a stored crawl with the options that a caller gives. */
export class Admission {
  constructor(private readonly reader: ReaderThread, private readonly settings: ManagerSettings) {}

  /** The stored options count too: the command line, or a server with other flags, may have made the crawl. */
  async check(dir: string, given: GivenOptions): Promise<void> {
    const { plan, seedOrigins } = await this.reader.run({ dir, name: "planAndSeeds", args: [] });
    const secrets = readSecrets(dir);
    checkSeedUrls(given);
    checkExamples(given.examples ?? [], plan.topics);
    // A program may send the same options each time that it resumes.
    if (given.maxPages !== undefined && given.maxPages !== plan.maxPages) await this.#checkBudget(dir, given.maxPages);
    if (plan.workers === 0 && this.settings.workers !== 0) {
      const message = "This crawl leaves all fetching to remote agents. Start the server with --workers 0.";
      throw new JobError(message, { code: "conflict" });
    }
    if (secrets.header.length) checkNoNewOrigins(given, seedOrigins);
    if (this.settings.allowPrivate) return;
    await checkNoPrivateAddress(given);
    await checkNoPrivateAddress({ ...plan, ...secrets, seeds: seedOrigins });
  }

  async #checkBudget(dir: string, maxPages: number): Promise<void> {
    const { status: { requested } } = await this.reader.run({ dir, name: "snapshot", args: [false] });
    if (maxPages > requested) return;
    throw fieldError("maxPages", `the budget is for the whole crawl, so it must be above the ${requested} spent`);
  }
}
