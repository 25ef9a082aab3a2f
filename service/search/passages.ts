import { chunksOf } from "../../core/export/chunks.ts";
import type { ChunkRecord } from "../../core/export/records.ts";
import { selectorsOf } from "../../core/fields/selectors.ts";
import type { Encode } from "../../core/search/meaning.ts";
import type { Sought } from "../../core/search/rank.ts";
import { type Snippet, snippetOf } from "../../core/search/snippets.ts";
import type { Store } from "../../core/store/store.ts";
import { dot } from "../../ml/math/logistic.ts";

/** What a passage is chosen by. */
interface Question {
  language: string;
  sought: Sought[];
  vector?: Float32Array;
  encode?: Encode;
}

const PASSAGE_SIZE = 1000;
/** Encoding is slow, so only this many of a page's passages are compared by meaning. */
const ENCODED = 8;

/** The chunk of a stored page that has the most of the query's words. If none has any, the nearest in meaning. */
export async function bestPassage(
  store: Store,
  url: string,
  { language, sought, vector, encode }: Question,
): Promise<(ChunkRecord & { shown: Snippet }) | undefined> {
  const chunks = await chunksOf(store.corpus.archivedPage(url)!, {
    size: PASSAGE_SIZE,
    selectors: selectorsOf(store.plan),
  });
  const passages = chunks.map((chunk) => ({ ...chunk, shown: snippetOf(withoutMarkup(chunk.text), language, sought) }));
  const headed = new Map(chunks.map(({ headings }) => [headings.at(-1) ?? "", 0]));
  for (const heading of headed.keys()) headed.set(heading, snippetOf(heading, language, sought).worth);
  let worths = passages.map(({ shown, headings }) => shown.worth + headed.get(headings.at(-1) ?? "")! / 2);
  if (vector && encode && passages.length > 1 && !worths.some(Boolean)) {
    worths = (await encode(chunks.slice(0, ENCODED).map(({ text }) => withoutMarkup(text)))).map((own) =>
      dot(own, vector)
    );
  }
  return passages[worths.reduce((best, worth, i) => worth > worths[best] ? i : best, 0)];
}

/** Near enough for a snippet, in which the words of a link's address must not match. */
function withoutMarkup(markdown: string): string {
  return markdown.replace(/\\(\W)|\]\([^\s)]*\)|!?\[|\*+|`+|^#+ /gm, (_, escaped = "") => escaped);
}
