import type { Database } from "./database.ts";

/** What recrawls have learned about the parts that change by themselves, as JSON. */
export class NoiseTable {
  constructor(private readonly db: Database) {}

  ofPage<Memory>(id: number): Memory | undefined {
    return parsed(this.db.value("SELECT memory FROM page_noise WHERE id = ?", id));
  }

  setOfPage(id: number, memory: object): void {
    this.db.run("REPLACE INTO page_noise VALUES (?, ?)", id, JSON.stringify(memory));
  }

  ofSection<Memory>(section: string): Memory | undefined {
    return parsed(this.db.value("SELECT memory FROM section_noise WHERE section = ?", section));
  }

  setOfSection(section: string, memory: object): void {
    this.db.run("REPLACE INTO section_noise VALUES (?, ?)", section, JSON.stringify(memory));
  }
}

function parsed<Memory>(json: string | undefined): Memory | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}
