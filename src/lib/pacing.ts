import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;
const PART_LENGTH = 16_000;

// All long work shares one queue, so that the event loop runs between any two slices, however many requests have some.
let queue: Promise<void> = Promise.resolve();

/** Whoever pays for long work. */
export interface Meter {
  /** Told of each slice before a pause. It may throw, to end the work. */
  charge(milliseconds: number): void;
  /** Told when the work goes on. */
  resume?(): void;
}

/** Divides long work into slices of time, between which other requests are served. */
export class Pacer {
  readonly #meter: Meter | undefined;
  #sliceStart = performance.now();

  constructor(meter?: Meter) {
    this.#meter = meter;
  }

  get due(): boolean {
    return performance.now() >= this.#sliceStart + SLICE_MS;
  }

  async pause(): Promise<void> {
    this.#meter?.charge(performance.now() - this.#sliceStart);
    queue = queue.then(() => setImmediate());
    await queue;
    this.#meter?.resume?.();
    this.#sliceStart = performance.now();
  }
}

/** Visits each item, with pauses. A lazy source must hold no SQLite statement open, and expect rows to change. */
export async function forEachPaced<Item>(
  meter: Meter,
  items: Iterable<Item>,
  visit: (item: Item) => void,
): Promise<void> {
  const pacer = new Pacer(meter);
  for (const item of items) {
    visit(item);
    if (pacer.due) await pacer.pause();
  }
}

export async function mapPaced<Item, Mapped>(
  meter: Meter,
  items: Iterable<Item>,
  map: (item: Item) => Mapped,
): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  await forEachPaced(meter, items, (item) => mapped.push(map(item)));
  return mapped;
}

/** The first few items that pass a test, found with pauses. A source may give undefined, just to allow one. */
export async function takePaced<Item>(
  meter: Meter,
  items: Iterable<Item | undefined>,
  count: number,
  test: (item: Item) => boolean = () => true,
): Promise<Item[]> {
  const pacer = new Pacer(meter);
  const taken: Item[] = [];
  for (const item of items) {
    if (item !== undefined && test(item) && taken.push(item) >= count) break;
    if (pacer.due) await pacer.pause();
  }
  return taken;
}

/** A long text for a response stream: made with pauses, and no faster than the client takes it. */
export async function* streamPaced(texts: Iterable<string>): AsyncGenerator<string> {
  const pacer = new Pacer();
  let part = '';
  for (const text of texts) {
    part += text;
    if (part.length >= PART_LENGTH) {
      yield part;
      part = '';
    }
    if (pacer.due) await pacer.pause();
  }
  yield part;
}
