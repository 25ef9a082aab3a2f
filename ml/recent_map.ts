/** A map that forgets the keys that were set longest ago, a tenth at a time, to stay within its capacity. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    this.delete(key);
    if (this.size >= this.capacity) {
      for (const old of this.keys().take(Math.ceil(this.capacity / 10))) this.delete(old);
    }
    return super.set(key, value);
  }
}
