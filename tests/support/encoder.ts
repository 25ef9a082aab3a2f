// Real encoders for tests, and a stand-in for Hugging Face on loopback.
import { installEncoder, isInstalled } from "../../ml/encoder/install.ts";
import { serveSite } from "./site.ts";

/** The folder of a real model. One that is not cached is downloaded only if GODWIT_TEST_ALL is set. */
export async function optionalModel(model = "english") {
  if (isInstalled(model) || Deno.env.get("GODWIT_TEST_ALL")) return (await installEncoder(model)).dir;
  console.warn(`Skipped: the tests that need the encoder ${model}. GODWIT_TEST_ALL=1 downloads it.`);
}

export const cosine = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

export const REPOSITORY = "someone/model";
export const routeOf = (file) => `/${REPOSITORY}/resolve/abc123/${file}`;

/** Serves `files`, name → bytes, as REPOSITORY. `env` makes Godwit use this server, and a cache of its own. */
export async function serveHub(files) {
  const siblings = Object.keys(files).map((rfilename) => ({ rfilename }));
  const routes = { [`/api/models/${REPOSITORY}`]: { body: JSON.stringify({ sha: "abc123", siblings }) } };
  for (const [file, bytes] of Object.entries(files)) {
    routes[routeOf(file)] = ({ headers: { range } }) =>
      range ? { status: 206, body: bytes.slice(Number(/\d+/.exec(range))) } : { body: bytes };
  }
  const site = await serveSite(routes);
  const env = { HF_ENDPOINT: site.origin, HF_HUB_CACHE: "models", HF_TOKEN: "hf_for_tests", HF_HUB_OFFLINE: "" };
  return Object.assign(site, { env });
}
