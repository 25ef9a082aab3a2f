import { main } from "./cli/main.ts";

Deno.exit(await main(["serve", ...Deno.args]));
