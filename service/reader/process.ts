// The entry point of a query process. The query runs in a Worker, so that this thread notices when the server is gone.
import process from "node:process";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: "query" });
worker.onmessage = ({ data }) => process.send!(data);
process.on("message", (request) => worker.postMessage(request));
process.on("disconnect", () => Deno.exit());
// A server that is killed while this process starts may give no such event.
setInterval(() => process.ppid === Number(Deno.args[0]) || Deno.exit(), 1000);
