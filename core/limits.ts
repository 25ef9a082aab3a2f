/** Fixed limits on what a site can make Godwit process. docs/limits.md explains each. */
export const LIMITS = {
  urlLength: 2048,
  redirects: 10,
  nesting: 10_000,
  linksPerPage: 50_000,
  /** RFC 9309 §2.5 asks crawlers to read at least this much. */
  robotsBytes: 500 * 1024,
  /** The two limits of sitemaps.org. */
  sitemapBytes: 50 * 1024 * 1024,
  sitemapUrls: 50_000,
  /** Of one tdmrep.json, which is read up to `robotsBytes`. */
  tdmRules: 5000,
  /** Of one document. `unpackedBytes` counts the parts of a zip file that are read, and `xmlElements` one part. */
  documentSeconds: 60,
  documentHeapMegabytes: 1024,
  documentCharacters: 20_000_000,
  unpackedBytes: 100_000_000,
  zipParts: 20_000,
  xmlElements: 1_000_000,
  pdfPages: 10_000,
  pdfLines: 500_000,
  pdfPageCharacters: 200_000,
  pdfMemoryBytes: 512 * 1024 * 1024,
  /** For a rendered page: its requests, its scrolls and presses, one script, its heap, and its whole process. */
  pageRequests: 500,
  pageActions: 30,
  scriptBytes: 32 * 1024 * 1024,
  pageHeapBytes: 256 * 1024 * 1024,
  pageMemoryBytes: 1024 * 1024 * 1024,
  /** For one page: the time and the elements that selectors get, its rows, one value, and its `schema` as JSON. */
  selectorSeconds: 10,
  selectorElements: 1_000_000,
  rowsPerPage: 50_000,
  valueCharacters: 10_000,
  schemaCharacters: 1_000_000,
  schemaDepth: 32,
  inputFileBytes: 256 * 1024 * 1024,
} as const;
