import { makePlan } from "../../core/config/plan.ts";
import { openForWriting } from "../../core/store/folder.ts";
import { search } from "../../service/search/search.ts";

/** A crawl folder whose pages are written directly. A page is a text or `{ text, title, lang }`, and its name is its path. */
export async function collection(pages = {}) {
  const dir = Deno.makeTempDirSync({ prefix: "godwit-collection-" });
  const store = await openForWriting(dir);
  const { db } = store;
  store.settings.set("plan", makePlan({}));
  const self = {
    dir,
    store,
    put(more) {
      for (const [name, page] of Object.entries(more)) {
        const { text, title = "", lang = "" } = typeof page === "string" ? { text: page } : page;
        const url = `http://site.test/${name}`;
        const id = db.value("SELECT id FROM urls WHERE url = ?", url) ??
          db.run("INSERT INTO urls VALUES (NULL, ?, 'page', '', 'done', 0, 0, 0, NULL, 0, 0, 0, NULL, NULL)", url).id;
        db.run(
          `REPLACE INTO pages (id, url_id, fetched_at, status, title, region, scores, topics, noindex, kept, sketch, body_hash, visited_at)
           VALUES (?1, ?1, 0, 200, ?2, 'test', '[]', '[]', 0, 1, x'00', '', 0)`,
          ...[id, title],
        );
        db.run(
          "REPLACE INTO contents (id, title, description, lang, forms, text) VALUES (?, ?, '', ?, '[]', ?)",
          id,
          title,
          lang,
          text,
        );
        db.run("REPLACE INTO text_log (page_id) VALUES (?)", id);
      }
    },
    search: (query, request) => search(store, query, { limit: 10, ...request }),
    /** The names of the results. */
    found: async (query, request) => (await self.search(query, request)).items.map(({ url }) => url.split("/").pop()),
    [Symbol.dispose]() {
      store[Symbol.dispose]();
      Deno.removeSync(dir, { recursive: true });
    },
  };
  self.put(pages);
  return self;
}
