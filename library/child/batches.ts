/** Records that the program reads a batch at a time. */
export type Batches = AsyncGenerator<unknown[], void>;

/** A batch is full at this much JSON. */
const BATCH_LENGTH = 250_000;

/** Groups records, since a round trip for each would take longer than reading it. */
export async function* inBatches(records: AsyncIterable<unknown>): Batches {
  const batch: unknown[] = [];
  let length = 0;
  try {
    for await (const record of records) {
      batch.push(record);
      length += JSON.stringify(record).length;
      if (length < BATCH_LENGTH) continue;
      length = 0;
      yield batch.splice(0);
    }
  } finally {
    // Also before an error, so that the program gets all that could be read.
    if (batch.length) yield batch;
  }
}
