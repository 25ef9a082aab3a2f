import { randomBytes } from "node:crypto";
import { Option } from "commander";
import { count } from "../../core/config/quantities.ts";
import { tokenFromEnvironment } from "../../core/config/token.ts";
import { say } from "../output/terminal.ts";
import { listen, type ListenAddress } from "../../server/listen.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked, parseListenAddress } from "../flags/parsers.ts";
import { onInterrupt } from "./interrupt.ts";

interface ServeFlags {
  listen: ListenAddress;
  allowPrivate?: boolean;
  workers?: number;
  demo?: boolean;
}

const DEFAULT_ADDRESS = "127.0.0.1:7700";
/** Slow enough to watch. */
const DEMO_OPTIONS = { maxPages: 150, delay: 0.5, proxy: "" };

/** `godwit serve`. */
export const serveCommand: CommandSpec<ServeFlags> = {
  usage: "serve",
  summary: "run the dashboard and the control API, for the crawls in and under --dir",
  examples: ["serve", "serve --demo", "serve --dir crawls --listen 127.0.0.1:8080"],
  dirHelp: "the folder that holds the crawls",
  declare(command) {
    command
      .addOption(
        new Option("--listen <HOST:PORT>", "where to listen").argParser(parseListenAddress)
          .default(parseListenAddress(DEFAULT_ADDRESS), DEFAULT_ADDRESS),
      )
      .option("--allow-private", "let callers name loopback and private addresses")
      .addOption(
        new Option("--demo", "also crawl a small generated web on this machine; implies --allow-private")
          .implies({ allowPrivate: true }),
      )
      .option("--workers <N>", "local agents, which all crawls share (default: by cores)", checked(count(0, 64)));
  },
  async run(_, { dir = DEFAULT_DIR, listen: address, allowPrivate = false, workers, demo }) {
    const interrupted = Promise.withResolvers<void>();
    using _listener = onInterrupt(interrupted.resolve);
    const ownToken = tokenFromEnvironment();
    const token = ownToken ?? randomBytes(24).toString("base64url");
    const [{ createApp }, { CrawlManager }] = await Promise.all([
      import("../../server/app.ts"),
      import("../../service/manager/crawl_manager.ts"),
    ]);
    await using cleanup = new AsyncDisposableStack();
    const web = demo && cleanup.adopt(await (await import("../../demo/web.ts")).serveDemoWeb(), (web) => web.close());
    await using crawls = await CrawlManager.open(dir, { allowPrivate, workers, log: say });
    const url = listen(address, createApp(crawls, token, say).fetch);
    crawls.resumeAll();
    if (web) await crawls.create({ seeds: web.seeds, topic: [web.topic], ...DEMO_OPTIONS });

    const link = url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, "//localhost:");
    say(`Serving the crawls in ${dir} on ${url}. Ctrl-C stops it.`);
    // A token that the user chose outlives this run, so it must not reach a log.
    say(ownToken ? `Dashboard: ${link}/ (it asks for GODWIT_TOKEN)` : `Dashboard: ${link}/#token=${token}`);
    if (!/^(127\.|::1$|localhost$)/.test(address.hostname)) {
      say("warning: Other machines can reach this address, and the token travels unencrypted. Put TLS in front of it.");
    }
    await interrupted.promise;
  },
};
