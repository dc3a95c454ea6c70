/** A map that makes each value when its key is first asked for. */
export class LazyMap<Key, Value> extends Map<Key, Value> {
  /** The last entry is cached, since neighbouring bets mostly ask for the same key. */
  private lastKey: Key | undefined;
  private lastValue: Value | undefined;

  constructor(private readonly make: (key: Key) => Value) {
    super();
  }

  at(key: Key): Value {
    if (key === this.lastKey && this.lastValue !== undefined) return this.lastValue;
    let value = this.get(key);
    if (value === undefined) {
      value = this.make(key);
      this.set(key, value);
    }
    this.lastKey = key;
    this.lastValue = value;
    return value;
  }

  /** The values, in the order of their keys. */
  sorted(): Value[] {
    return [...this].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
  }
}
