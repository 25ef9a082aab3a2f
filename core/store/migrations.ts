/**
 * Step N takes a crawl file from format version N to N + 1. A released step never changes: add another.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
  CREATE TABLE tally (name TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- Origins of seeds and examples, and those that a seed redirected to.
  CREATE TABLE starts (origin TEXT, role TEXT, PRIMARY KEY (origin, role)) STRICT, WITHOUT ROWID;
  CREATE TABLE labels (url TEXT PRIMARY KEY, topics TEXT NOT NULL) STRICT;
  CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    requests INTEGER NOT NULL,
    ready_at REAL NOT NULL,
    memory TEXT
  ) STRICT;

  -- Every URL ever seen. The queued ones are the frontier.
  CREATE TABLE urls (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL,
    kind TEXT NOT NULL,
    origin TEXT NOT NULL,
    state TEXT NOT NULL,
    depth INTEGER NOT NULL,
    lane INTEGER NOT NULL,
    priority REAL NOT NULL,
    evidence BLOB,
    hops INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    guessed INTEGER NOT NULL,
    reason TEXT,
    detail TEXT,
    UNIQUE (url, kind)
  ) STRICT;
  CREATE INDEX frontier ON urls (lane, origin, priority DESC) WHERE state = 'queued';
  CREATE INDEX leased ON urls (id) WHERE state = 'leased';
  CREATE INDEX failed ON urls (id) WHERE state = 'failed';
  CREATE TABLE patterns (pattern TEXT PRIMARY KEY, echoes INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE gists (gist INTEGER PRIMARY KEY) STRICT;

  -- One narrow row for each fetched page, in the order of arrival. The bulky parts stand apart.
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url_id INTEGER NOT NULL UNIQUE REFERENCES urls,
    fetched_at INTEGER NOT NULL,
    status INTEGER NOT NULL,
    title TEXT NOT NULL,
    region TEXT NOT NULL,
    scores TEXT NOT NULL,
    topics TEXT NOT NULL,
    label TEXT,
    noindex INTEGER NOT NULL,
    kept INTEGER NOT NULL,
    canonical TEXT,
    duplicate_of INTEGER,
    sketch BLOB NOT NULL,
    body_hash TEXT NOT NULL,
    etag TEXT,
    last_modified TEXT
  ) STRICT;
  CREATE INDEX labelled ON pages (id) WHERE label IS NOT NULL;
  CREATE TABLE stubs (
    id INTEGER PRIMARY KEY REFERENCES pages,
    digest BLOB NOT NULL,
    followed BLOB NOT NULL,
    links BLOB NOT NULL
  ) STRICT;
  CREATE TABLE contents (
    id INTEGER PRIMARY KEY REFERENCES pages,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    lang TEXT NOT NULL,
    forms TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE TABLE responses (id INTEGER PRIMARY KEY REFERENCES pages, headers TEXT NOT NULL, body BLOB NOT NULL) STRICT;
  CREATE TABLE likeness (key INTEGER, page_id INTEGER, PRIMARY KEY (key, page_id)) STRICT, WITHOUT ROWID;
  CREATE VIRTUAL TABLE search USING fts5 (
    title, text, content = contents, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  `,
];
