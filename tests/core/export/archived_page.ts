import { Buffer } from "node:buffer";

export function archivedPage(url, html, { headers = [["Content-Type", "text/html"]], ...fields } = {}) {
  const blank = {
    title: "",
    description: "",
    lang: "",
    text: "",
    region: "",
    topics: [],
    scores: {},
    duplicateOf: null,
    published: null,
    authors: [],
    reserved: [],
    image: null,
    type: "text/html",
  };
  const record = { ...blank, url, status: 200, fetchedAt: "2026-03-01T12:00:00.000Z", ...fields };
  return { record, headers, body: Buffer.from(html) };
}

export async function inFolder(test) {
  const folder = await Deno.makeTempDir();
  try {
    return await test(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
