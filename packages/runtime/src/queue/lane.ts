export interface Linked<T extends Linked<T>> {
  lane: Lane<T> | undefined;
  ahead: T | undefined;
  behind: T | undefined;
}

/** A FIFO that an item can leave from any position in constant time. An item is in at most one lane. */
export class Lane<T extends Linked<T>> {
  first: T | undefined;
  size = 0;
  #last: T | undefined;

  push(item: T): void {
    item.lane?.remove(item);
    item.lane = this;
    item.ahead = this.#last;
    if (this.#last) this.#last.behind = item;
    else this.first = item;
    this.#last = item;
    this.size++;
  }

  remove(item: T): void {
    if (item.ahead) item.ahead.behind = item.behind;
    else this.first = item.behind;
    if (item.behind) item.behind.ahead = item.ahead;
    else this.#last = item.ahead;
    item.lane = item.ahead = item.behind = undefined;
    this.size--;
  }
}
