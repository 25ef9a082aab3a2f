// Searches a crawl, from a Node project that has installed Godwit. Arguments: FOLDER QUERY
import process from "node:process";
import { open } from "godwit";

const [dir, query] = process.argv.slice(2);

const collection = await open(dir);
const results = await collection.search(query, { limit: 5 });
for (const { url, snippet } of results) console.log("%s\n  %s", url, snippet);
console.log(`${results.length} of ${results.total} matches.`);
await collection.close();
