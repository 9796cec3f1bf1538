/** A map that forgets what was set longest ago, for caches in a process that runs for weeks. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  readonly #maxSize: number;

  constructor(maxSize: number) {
    super();
    this.#maxSize = maxSize;
  }

  override set(key: Key, value: Value): this {
    this.delete(key);
    for (const oldest of this.keys()) {
      if (this.size < this.#maxSize) break;
      this.delete(oldest);
    }
    return super.set(key, value);
  }
}
