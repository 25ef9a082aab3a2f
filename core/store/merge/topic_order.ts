/** SQL that restates an input's topic numbers as those of the merged crawl. Each method takes an expression. */
export class TopicOrder {
  readonly isSame: boolean;

  /** `numbers` has the merged crawl's number for each of the input's topics. */
  constructor(private readonly numbers: number[]) {
    this.isSame = numbers.every((number, index) => number === index);
  }

  /** A topic or a queue. The queues of no topic stay as they are. */
  number(value: string): string {
    return this.isSame ? value : `iif(${value} < 0, ${value}, '[${this.numbers}]' ->> (${value}))`;
  }

  /** A JSON list of topics, or null. */
  list(json: string): string {
    if (this.isSame) return json;
    const sorted = `SELECT ${this.number("value")} AS topic FROM json_each(${json}) ORDER BY topic`;
    return `iif(${json} IS NULL, NULL, (SELECT json_group_array(topic) FROM (${sorted})))`;
  }

  /** A JSON list with a score for each topic, or an empty one. */
  scores(json: string): string {
    if (this.isSame) return json;
    const scores = this.numbers.map((_, topic) => `(${json}) -> ${this.numbers.indexOf(topic)}`);
    return `iif(json_array_length(${json}), json_array(${scores}), ${json})`;
  }

  /** A JSON object, or null, with those of the members `scores` and `topics` that it has. */
  verdict(json: string): string {
    if (this.isSame) return json;
    return `json_replace(${json}, '$.scores', json(${this.scores(`${json} -> 'scores'`)}),
      '$.topics', json(${this.list(`${json} -> 'topics'`)}))`;
  }
}
