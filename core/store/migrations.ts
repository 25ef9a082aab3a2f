/** Step N takes a crawl file from format version N to N + 1. A released step never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
  -- Counters, by name.
  CREATE TABLE tally (name TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- The origins that the crawl starts from, and the topics that the user gave to URLs.
  CREATE TABLE starts (origin TEXT, role TEXT, PRIMARY KEY (origin, role)) STRICT, WITHOUT ROWID;
  CREATE TABLE labels (url TEXT PRIMARY KEY, topics TEXT NOT NULL) STRICT;
  -- memory holds a host's robots rules and cookies, as JSON.
  CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    requests INTEGER NOT NULL,
    ready_at REAL NOT NULL,
    memory TEXT
  ) STRICT;

  -- Every URL ever seen. The queued ones are the frontier. lane is the number of the URL's queue, and evidence is
  -- what the strategy has recorded of the links to it.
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
  CREATE INDEX lists ON urls (id) WHERE kind = 'list';
  CREATE INDEX failed ON urls (id) WHERE state = 'failed';
  -- For trap detection. A gist is a hash of a page's text, and echoes counts a pattern's repeated pages in a row.
  CREATE TABLE patterns (pattern TEXT PRIMARY KEY, echoes INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE gists (gist INTEGER PRIMARY KEY) STRICT;

  -- One narrow row for each fetched page, in the order of arrival. The large parts have tables of their own.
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
    last_modified TEXT,
    visited_at INTEGER NOT NULL,
    history BLOB,
    rate REAL,
    gone INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX duplicates ON pages (duplicate_of) WHERE duplicate_of IS NOT NULL;
  CREATE INDEX labelled ON pages (id) WHERE label IS NOT NULL;
  -- Page summaries. digest holds the page's features, and followed has one byte for each of the packed links.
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
  -- The lookup keys for finding near-duplicates.
  CREATE TABLE likeness (key INTEGER, page_id INTEGER, PRIMARY KEY (key, page_id)) STRICT, WITHOUT ROWID;
  CREATE VIRTUAL TABLE search USING fts5 (
    title, text, content = contents, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  -- Every commit adds a small segment. Merging many at once copies each word less often.
  INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 64);

  -- Searchable forms, one for each that is distinct within its site.
  CREATE TABLE site_pages (site TEXT, url_id INTEGER, PRIMARY KEY (site, url_id)) STRICT, WITHOUT ROWID;
  CREATE TABLE forms (
    id INTEGER PRIMARY KEY,
    site TEXT NOT NULL,
    target TEXT NOT NULL,
    look TEXT,
    url_id INTEGER NOT NULL REFERENCES urls,
    sighting TEXT NOT NULL,
    UNIQUE (site, target),
    UNIQUE (site, look)
  ) STRICT;
  CREATE INDEX forms_by_page ON forms (url_id);

  -- Two outboxes: pairs of page versions wait for the change detector, and deliveries for the webhook.
  CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages,
    at INTEGER NOT NULL,
    seconds REAL NOT NULL,
    has_news INTEGER NOT NULL,
    before_at INTEGER NOT NULL,
    before_headers TEXT NOT NULL,
    before_body BLOB NOT NULL,
    after_headers TEXT NOT NULL,
    after_body BLOB NOT NULL
  ) STRICT;
  CREATE TABLE deliveries (change_id INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, tries INTEGER NOT NULL) STRICT;
  CREATE INDEX deliveries_by_tries ON deliveries (tries);
  CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages,
    at INTEGER NOT NULL,
    kinds TEXT NOT NULL,
    significant INTEGER NOT NULL,
    diff TEXT NOT NULL
  ) STRICT;
  CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages,
    fetched_at INTEGER NOT NULL,
    headers TEXT NOT NULL,
    body BLOB NOT NULL
  ) STRICT;
  CREATE INDEX versions_by_page ON versions (page_id);
  `,
  `
  -- The stored pages that are short, by a hash of their wording, and the hashes that have proved to be a site's
  -- not-found page, challenge, login wall or maintenance notice. A null reason marks one that is none of those.
  CREATE TABLE short_pages (hash INTEGER NOT NULL, url TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE INDEX short_pages_by_hash ON short_pages (hash);
  CREATE TABLE known_notices (hash INTEGER PRIMARY KEY, reason TEXT, detail TEXT NOT NULL) STRICT;
  -- Results that wait to be judged with the others of their site.
  CREATE TABLE held (url_id INTEGER PRIMARY KEY REFERENCES urls, result BLOB NOT NULL) STRICT;
  -- How many of an origin's pages answered in the last round, and the stored pages that failed at their last visit.
  -- A round is named by the time of its start, and since is the first of the rounds in a row in which a page failed.
  CREATE TABLE answers (origin TEXT PRIMARY KEY, round INTEGER NOT NULL, pages INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE misses (
    url_id INTEGER PRIMARY KEY REFERENCES urls,
    origin TEXT NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL,
    since INTEGER NOT NULL,
    round INTEGER NOT NULL,
    rounds INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX misses_by_origin ON misses (origin, round);
  CREATE TABLE failing_sites (
    origin TEXT PRIMARY KEY,
    since TEXT NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL,
    pages INTEGER NOT NULL
  ) STRICT;
  -- The page that many of an origin's pages have turned into, or the URL that they redirect to.
  CREATE TABLE same_pages (origin TEXT PRIMARY KEY, title TEXT, sketch BLOB, target TEXT) STRICT;
  CREATE TABLE site_deliveries (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    event TEXT NOT NULL,
    tries INTEGER NOT NULL
  ) STRICT;

  -- authors is a JSON list of names.
  ALTER TABLE contents ADD COLUMN published TEXT;
  ALTER TABLE contents ADD COLUMN authors TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE contents ADD COLUMN image TEXT;
  -- The media type that a page was read as.
  ALTER TABLE contents ADD COLUMN type TEXT NOT NULL DEFAULT 'text/html';
  UPDATE contents SET type = 'application/xhtml+xml' WHERE id IN (
    SELECT id FROM responses WHERE headers LIKE '%["content-type","application/xhtml+xml%'
  );

  -- A shell is a page that only its scripts would fill, fetched without rendering.
  ALTER TABLE pages ADD COLUMN shell INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE pages ADD COLUMN rendered INTEGER NOT NULL DEFAULT 0;

  -- When a page joined the collection, or last got another title or text. Null stands for fetched_at. A new version
  -- deletes a page's content and inserts it again, and replaced_texts holds the old text between the two.
  ALTER TABLE pages ADD COLUMN text_at INTEGER;
  CREATE TABLE replaced_texts (id INTEGER PRIMARY KEY, title TEXT NOT NULL, text TEXT NOT NULL, at INTEGER) STRICT;
  CREATE TRIGGER text_deleted AFTER DELETE ON contents BEGIN
    REPLACE INTO replaced_texts SELECT id, old.title, old.text, coalesce(text_at, fetched_at) FROM pages WHERE id = old.id;
  END;
  CREATE TRIGGER text_replaced AFTER INSERT ON contents WHEN new.id IN (SELECT id FROM replaced_texts) BEGIN
    UPDATE pages SET text_at = (SELECT at FROM replaced_texts WHERE (id, title, text) = (new.id, new.title, new.text))
      WHERE id = new.id;
    DELETE FROM replaced_texts WHERE id = new.id;
  END;
  CREATE TRIGGER text_updated AFTER UPDATE OF text ON contents BEGIN
    UPDATE pages SET text_at = CAST(1000 * unixepoch('subsec') AS INTEGER) WHERE id = new.id;
  END;
  CREATE TRIGGER page_judged AFTER UPDATE OF kept ON pages BEGIN
    UPDATE pages SET text_at = CAST(1000 * unixepoch('subsec') AS INTEGER) WHERE id = new.id AND new.kept > old.kept;
    DELETE FROM replaced_texts WHERE id = new.id;
  END;

  -- The pages whose text has yet to be made again, after a change of --content or --ignore.
  CREATE TABLE stale_texts (id INTEGER PRIMARY KEY REFERENCES pages) STRICT;

  -- The usage rules in an origin's robots.txt and those in its tdmrep.json, as JSON. tdmrep_at is when the latter was
  -- read: null while it is not wanted, and 0 until it has been read.
  CREATE TABLE site_rights (
    origin TEXT PRIMARY KEY,
    usage TEXT NOT NULL DEFAULT '[]',
    tdmrep TEXT NOT NULL DEFAULT '[]',
    tdmrep_at INTEGER
  ) STRICT;
  -- signals is what the page's own response says, as JSON. reserved has a bit for each use that it or its site reserves.
  ALTER TABLE pages ADD COLUMN signals TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE pages ADD COLUMN reserved INTEGER NOT NULL DEFAULT 0;
  -- The pages whose signals have yet to be read from their stored responses.
  CREATE TABLE unread_signals (id INTEGER PRIMARY KEY REFERENCES pages) STRICT;
  INSERT INTO unread_signals SELECT id FROM responses;
  -- The stored robots.txt rules lack the usage rules, so they count as expired.
  UPDATE hosts SET memory = json_set(memory, '$.robots', json('[]')) WHERE memory IS NOT NULL;
  -- ready_at is the end of a pause that the site is due. The crawl's own delay counts from asked_at.
  ALTER TABLE hosts ADD COLUMN pause_cause TEXT;
  ALTER TABLE hosts ADD COLUMN asked_at REAL NOT NULL DEFAULT 0;

  -- A change without a summary is summed up from its diff. fields is JSON.
  ALTER TABLE changes ADD COLUMN summary TEXT;
  ALTER TABLE changes ADD COLUMN fields TEXT NOT NULL DEFAULT '{}';
  -- What recrawls have learned about the parts that change by themselves, on a page and in a section of a site.
  CREATE TABLE page_noise (id INTEGER PRIMARY KEY REFERENCES pages, memory TEXT NOT NULL) STRICT;
  CREATE TABLE section_noise (section TEXT PRIMARY KEY, memory TEXT NOT NULL) STRICT;
  -- Such a pair has been compared once, and waits for the other pages of its section.
  ALTER TABLE pairs ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX pairs_by_waiting ON pairs (waiting);

  -- The search index is a file of its own, which catches up with this log. The stamp tells one crawl file from another.
  DROP TABLE search;
  CREATE TABLE text_log (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id INTEGER NOT NULL UNIQUE REFERENCES pages,
    stamp INTEGER NOT NULL DEFAULT (random() >> 32)
  ) STRICT;
  INSERT INTO text_log (page_id) SELECT id FROM contents ORDER BY id;
  CREATE INDEX unkept ON pages (id) WHERE kept = 0;

  -- The pages that had each form at their last visit.
  CREATE TABLE form_pages (form_id INTEGER, url_id INTEGER, PRIMARY KEY (form_id, url_id)) STRICT, WITHOUT ROWID;
  CREATE INDEX form_pages_by_page ON form_pages (url_id);
  INSERT INTO form_pages SELECT id, url_id FROM forms;
  -- A page that is gone no longer counts as relevant, and forms are counted in a setting.
  UPDATE tally SET count = count - (SELECT count(*) FROM pages WHERE gone AND topics != '[]') WHERE name = 'relevant';
  UPDATE tally SET count = count - (SELECT count(*) FROM pages, json_each(topics) WHERE gone AND 'topic:' || value = name)
    WHERE name LIKE 'topic:%';
  DELETE FROM tally WHERE name IN ('forms', 'sites-with-forms');

  -- One random value that tells this crawl from others, wherever its folder is moved.
  CREATE TABLE identity (id TEXT NOT NULL) STRICT;
  INSERT INTO identity VALUES (hex(randomblob(16)));

  -- overruled is the verdict, as JSON, that a page would have without its label. A cleared label is listed until the
  -- saved learner has forgotten it.
  ALTER TABLE labels ADD COLUMN overruled TEXT;
  CREATE TABLE cleared_labels (url TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  -- The queries that were sent through forms, and the records that those gave. fields and keys are JSON. closed says
  -- why a form gets no further query.
  ALTER TABLE forms ADD COLUMN closed TEXT;
  CREATE TABLE queries (
    id INTEGER PRIMARY KEY,
    form_id INTEGER NOT NULL REFERENCES forms,
    purpose TEXT NOT NULL,
    fields TEXT NOT NULL,
    url TEXT NOT NULL,
    at INTEGER NOT NULL,
    least_pages INTEGER NOT NULL,
    awaited TEXT,
    requests INTEGER NOT NULL DEFAULT 0,
    dry_pages INTEGER NOT NULL DEFAULT 0,
    results INTEGER NOT NULL DEFAULT 0,
    new INTEGER NOT NULL DEFAULT 0,
    keys TEXT NOT NULL DEFAULT '[]',
    complete INTEGER NOT NULL DEFAULT 0,
    error TEXT
  ) STRICT;
  CREATE INDEX queries_by_form ON queries (form_id);
  CREATE TABLE form_records (
    id INTEGER PRIMARY KEY,
    form_id INTEGER NOT NULL REFERENCES forms,
    key INTEGER NOT NULL,
    query_id INTEGER REFERENCES queries,
    url TEXT,
    text TEXT NOT NULL,
    score REAL NOT NULL,
    seen INTEGER NOT NULL,
    UNIQUE (form_id, key)
  ) STRICT;
  -- The lists of results that are pages of the collection.
  CREATE TABLE kept_lists (url TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  -- For a shard: the batches that other shards have yet to commit, and their pages that its learner has yet to save.
  CREATE TABLE shard_outbox (receiver INTEGER, serial INTEGER, body BLOB NOT NULL, UNIQUE (receiver, serial)) STRICT;
  CREATE TABLE shard_pages (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    is_example INTEGER NOT NULL,
    body BLOB NOT NULL
  ) STRICT;
  `,
];
