import { JobError } from "../../core/errors.ts";
import { writeChunks } from "../../core/export/destination.ts";
import { unpack } from "../../core/packing.ts";
import { openForReading } from "../../core/store/folder.ts";
import { encodeModelFile } from "../../ml/model_file.ts";
import { DEFAULT_DIR, type Flags } from "../command.ts";
import { say } from "../terminal.ts";
import type { TrainFlags } from "../train.ts";

export async function train({ dir = DEFAULT_DIR, out }: Flags<TrainFlags>): Promise<void> {
  using store = await openForReading(dir);
  const saved = store.settings.get("learner")?.saved;
  if (!saved) throw new JobError(`The crawl in ${dir} has no model.`);
  await writeChunks([encodeModelFile({ topics: store.plan.topics, learner: unpack(saved) })], out);
  say(`Wrote ${out}`);
}
