// Records as a Parquet file, streamed one row group at a time.
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { VERSION } from "../util/version.ts";
import type { Column, ColumnType } from "./columns.ts";

type SchemaElement = ParquetWriter["schema"][number];
type Leaf = Omit<SchemaElement, "name">;

/** A row group is held in memory until it is written. */
const GROUP_ROWS = 50_000;
const GROUP_CHARACTERS = 8_000_000;

const TEXT: Leaf = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } };
const NUMBER: Leaf = { type: "DOUBLE" };
const LEAVES: Record<Exclude<ColumnType, "list" | "numberMap" | "textMap">, Leaf> = {
  text: TEXT,
  number: NUMBER,
  integer: { type: "INT32" },
  boolean: { type: "BOOLEAN" },
  time: {
    type: "INT64",
    converted_type: "TIMESTAMP_MILLIS",
    logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" },
  },
  json: { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } },
};

/** The `columns` of the records, compressed with Snappy. Without records, the file still has its schema. */
export async function* encodeParquet(
  columns: Column[],
  records: Iterable<object> | AsyncIterable<object>,
): AsyncIterable<Uint8Array> {
  const bytes = new ByteWriter();
  const schema = [{ name: "schema", num_children: columns.length }, ...columns.flatMap(schemaOf)];
  const file = new ParquetWriter({ writer: bytes, schema, createdBy: `Godwit version ${VERSION}` });
  const takeBytes = (): Uint8Array => {
    const taken = bytes.getBytes().slice();
    // The writer counts its place in the file apart from its place in the buffer.
    bytes.index = 0;
    return taken;
  };
  for await (const rows of rowGroups(records)) {
    const columnData = columns.map(([name, type]) => ({ name, data: rows.map((row) => cellOf(row, name, type)) }));
    await file.write({ columnData, rowGroupSize: rows.length });
    yield takeBytes();
  }
  await file.finish();
  yield takeBytes();
}

async function* rowGroups(records: Iterable<object> | AsyncIterable<object>): AsyncGenerator<object[]> {
  let rows: object[] = [];
  let characters = 0;
  for await (const record of records) {
    rows.push(record);
    characters += JSON.stringify(record).length;
    if (rows.length < GROUP_ROWS && characters < GROUP_CHARACTERS) continue;
    yield rows;
    [rows, characters] = [[], 0];
  }
  if (rows.length) yield rows;
}

function cellOf(record: object, name: string, type: ColumnType): unknown {
  const value = Reflect.get(record, name) ?? null;
  return type === "time" && value !== null ? new Date(value) : value;
}

/** Lists and maps have the three levels that the format's LogicalTypes.md asks for. */
function schemaOf([name, type]: Column): SchemaElement[] {
  const optional = { name, repetition_type: "OPTIONAL" } as const;
  if (type === "list") {
    return [
      { ...optional, converted_type: "LIST", logical_type: { type: "LIST" }, num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", repetition_type: "OPTIONAL", ...TEXT },
    ];
  }
  if (type === "numberMap" || type === "textMap") {
    return [
      { ...optional, converted_type: "MAP", logical_type: { type: "MAP" }, num_children: 1 },
      { name: "key_value", repetition_type: "REPEATED", num_children: 2 },
      { name: "key", repetition_type: "REQUIRED", ...TEXT },
      { name: "value", repetition_type: "OPTIONAL", ...type === "numberMap" ? NUMBER : TEXT },
    ];
  }
  return [{ ...optional, ...LEAVES[type] }];
}
