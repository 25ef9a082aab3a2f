import type { Counters } from "./counters.ts";
import { changeRecords } from "./changes.ts";
import type { Database } from "./database.ts";

/** What a webhook is told. */
export interface WebhookEvent {
  type: "page.changed" | "site.failing" | "site.recovered";
  /** ISO 8601. */
  timestamp: string;
  data: object;
}

/** An event that the webhook has not taken yet. */
export interface WaitingDelivery {
  id: string;
  event: WebhookEvent;
}

interface Row {
  id: string;
  tries: number;
}

const TABLES = ["deliveries", "site_deliveries"];

/** What waits for the webhook. `ChangeTable.add` queues the changes of pages. */
export class DeliveryTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  addSiteEvent(event: WebhookEvent): void {
    const query = "INSERT INTO site_deliveries (id, event, tries) VALUES (?, ?, 0)";
    this.db.run(query, `msg_${crypto.randomUUID()}`, JSON.stringify(event));
    this.counters.add("undelivered");
  }

  /**
   * The deliveries with the fewest tries, and among those the oldest: either of sites or of pages. The events of sites
   * keep their order.
   */
  next(limit: number): WaitingDelivery[] {
    const sites = this.db.rows<Row & { event: string }>(
      "SELECT * FROM site_deliveries ORDER BY serial LIMIT +?",
      limit,
    );
    const pages = this.db.rows<Row & { change_id: number }>(
      "SELECT * FROM deliveries ORDER BY tries, change_id LIMIT +?",
      limit,
    );
    if (!pages.length || (sites.length && sites[0].tries <= pages[0].tries)) {
      return sites.map(({ id, event }) => ({ id, event: JSON.parse(event) }));
    }
    return pages.map(({ id, change_id }) => {
      const [change] = changeRecords(this.db, "changes.id = ?", [change_id]).toArray();
      return { id, event: { type: "page.changed", timestamp: change.at, data: change } };
    });
  }

  /** Puts them behind those with fewer tries, so that they block nothing. */
  recordFailure(deliveries: WaitingDelivery[]): void {
    for (const table of TABLES) {
      for (const { id } of deliveries) this.db.run(`UPDATE ${table} SET tries = tries + 1 WHERE id = ?`, id);
    }
  }

  remove(deliveries: WaitingDelivery[]): void {
    for (const table of TABLES) {
      for (const { id } of deliveries) {
        this.counters.add("undelivered", -this.db.run(`DELETE FROM ${table} WHERE id = ?`, id).changes);
      }
    }
  }

  /** Only the delivery goes. Its change stays. */
  giveUp(delivery: WaitingDelivery): void {
    this.remove([delivery]);
    this.counters.add("undeliverable");
  }

  giveUpAll(): void {
    for (const table of TABLES) {
      const { changes } = this.db.run(`DELETE FROM ${table}`);
      this.counters.add("undelivered", -changes);
      this.counters.add("undeliverable", changes);
    }
  }
}
