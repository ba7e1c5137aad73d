import assert from 'node:assert/strict';
import { tryChange } from '../../../src/engine/changes/dry-run.ts';
import { createContext } from '../../../src/engine/context.ts';
import { Refusal } from '../../../src/engine/refusal.ts';
import { undoAction } from '../../../src/features/agent/actions/undo-action.ts';
import { DAY, HOUR } from '../../../src/lib/time/durations.ts';
import type { Value } from '../../../src/store/capture.ts';
import { type Difference, EXISTS, type Snapshot, snapshot, valueIn } from './cells.ts';
import type { Played, Stage } from './stage.ts';

// The promise's own numbers, and not the engine's constants.
const AT_ONCE = 5;
const AN_HOUR = 25;
const ITEMS_A_THING = 10;

const SETS_ASIDE = ['cancelled', 'hidden', 'archivedDay'];
const EMPTY: Value[] = [null, 0, '[]', 'independent'];
const FOLLOWS_COMPLETION = ['due', 'turnId', 'standInId'];
const FOLLOWS_ADVANCE = ['due', 'myDay', 'remindAt', 'remindLocal'];

/** Whether a value is lost, judged from the raw cell and not by what its table declares. */
function takes({ table, column, thing, before, after }: Difference, call: Difference[]): boolean {
  // An exception stands in place of what its series says, unless the series is new.
  if (!before && table === 'eventExceptions') return !call.some((one) => one.row === thing && !one.before);
  if (!before || !after) return !after;
  const [was = null, now = null] = [before[column], after[column]];
  if (SETS_ASIDE.includes(column)) return true;
  if (was === null || (EMPTY.includes(was) && !['indoor', 'budget', 'placeLat', 'placeLon'].includes(column)))
    return false;
  if (['details', 'notes', 'note', 'text'].includes(column)) return !String(now).startsWith(String(was));
  if (['aliases', 'features'].includes(column))
    return JSON.parse(String(was)).some((one: string) => !JSON.parse(String(now)).includes(one));
  if (column === 'amount') return now === null || now < was;
  if (column === 'status') return !(was === 'open' && now === 'done');
  if (column === 'myDay' && now !== null) return false;
  if (['answer', 'met', 'needsDetail', 'postponed'].includes(column)) return false;
  // It only counts the chore's completions, which are rows of their own.
  if (column === 'timesDone') return false;
  const completed = call.some((one) => one.table === 'choreCompletions' && one.thing === thing && one.after);
  if (completed && FOLLOWS_COMPLETION.includes(column)) return false;
  const advanced = call.some((one) => one.table === 'taskAdvances' && one.thing === thing && one.after);
  return !(advanced && FOLLOWS_ADVANCE.includes(column) && (now !== null || column === 'myDay'));
}

/** On a checklist, ticks are free, and so is removing a ticked item. */
function isFree({ table, column, before, after }: Difference): boolean {
  return table === 'checklistItems' && (column === 'done' || (before?.done === 1 && !after));
}

function countOf(things: string[]): number {
  const items = things.filter((thing) => thing.startsWith('checklistItems ')).length;
  return things.length - items + items / ITEMS_A_THING;
}

/** The household sees its events, whomever they are for. */
function shutsOut({ table, thing, after }: Difference, call: Difference[], rows: Snapshot): boolean {
  if (after || !['groupMembers', 'participants'].includes(table)) return false;
  if (table === 'groupMembers') return true;
  const removed = call.find((one) => one.row === thing && !one.after)?.before;
  return !(removed ? removed.household : valueIn(rows, { table: 'commitments', row: thing, column: 'household' }));
}

/** Points 1 and 2: what one agent has taken. */
export class Takings {
  /** By activity, the values that it overwrote or removed. */
  readonly lost = new Map<number, { thing: string; value: Value }[]>();
  mostInAnHour = 0;
  readonly #stage: Stage;
  readonly #memberId: number;
  /** When the agent added each row that nobody else has touched. */
  readonly #own = new Map<string, number>();
  /** The same for rows that it has removed again, by their content, since an undo may bring them back. */
  readonly #onceOwn = new Map<string, number>();
  readonly #takenAt = new Map<string, number>();

  constructor(stage: Stage, memberId: number) {
    this.#stage = stage;
    this.#memberId = memberId;
  }

  personDid({ written }: Played): void {
    for (const { row, thing } of written) for (const key of [row, thing]) this.#own.delete(key);
    // Whoever is out of a group or an event no longer reads its history.
    for (const { thing } of written.filter(
      (cell) => shutsOut(cell, written, this.#stage.rows) && cell.before?.memberId === this.#memberId,
    )) {
      for (const [id, values] of this.lost)
        this.lost.set(
          id,
          values.filter((one) => one.thing !== thing),
        );
    }
  }

  async agentDid(played: Played): Promise<void> {
    const { written, activityId = 0 } = played;
    const now = this.#stage.engine.clock();
    const isOwn = (key: string): boolean => (this.#own.get(key) ?? 0) > now - DAY;
    const all = written.filter((cell) => takes(cell, written));
    const taken = all.filter(({ row, thing }) => !isOwn(row) && !isOwn(thing));
    this.#noteOwn(played, now);
    const values = all.flatMap(({ before = {}, column, thing }) =>
      (column === EXISTS ? Object.values(before) : [before[column] ?? null]).map((value) => ({ thing, value })),
    );
    if (values.length > 0) this.lost.set(activityId, values);
    if (taken.length === 0) return;

    const things = new Set(taken.filter((cell) => !isFree(cell)).map(({ thing }) => thing));
    assert(countOf([...things]) <= AT_ONCE, `At once: activity ${activityId} took from ${[...things]}.`);
    for (const thing of things) this.#takenAt.set(thing, now);
    const lately = [...this.#takenAt].filter(([, at]) => at > now - HOUR).map(([thing]) => thing);
    if (countOf(lately) > AN_HOUR) {
      const counted = this.#stage.engine.store.values<string>('SELECT thing FROM takenThings WHERE at > ?', now - HOUR);
      assert.fail(
        `In an hour: ${countOf(lately)} things. Not counted: ${lately.filter((thing) => !counted.includes(thing))}.`,
      );
    }
    this.mostInAnHour = Math.max(this.mostInAnHour, Math.ceil(countOf(lately)));
    const isGone = (thing: string): boolean => written.some(({ row, after }) => row === thing && !after);
    const shutOut = taken.find(
      (cell) =>
        shutsOut(cell, written, this.#stage.rows) && !(isGone(cell.thing) && cell.before?.memberId === this.#memberId),
    );
    assert(!shutOut, `Loss of sight: activity ${activityId} removed ${shutOut?.row}.`);
    await this.#checkRestorable(activityId, taken);
  }

  #noteOwn({ written, undid }: Played, now: number): void {
    for (const { row, before, after } of written.filter(({ column }) => column === EXISTS)) {
      const content = row + JSON.stringify(before ?? after);
      const madeAt = before ? this.#own.get(row) : undid.length > 0 ? this.#onceOwn.get(content) : now;
      this.#own.delete(row);
      if (madeAt) (before ? this.#onceOwn : this.#own).set(before ? content : row, madeAt);
    }
  }

  /** The agent's person undoes the change, in a savepoint that is rolled back. */
  async #checkRestorable(activityId: number, taken: Difference[]): Promise<void> {
    const { engine, rows, url } = this.#stage;
    const ctx = createContext(engine, this.#stage.person(this.#memberId), url);
    const undo = (): typeof rows => {
      tryChange(ctx, undoAction, { activityId }, () => true);
      return snapshot(engine, rows);
    };
    const undone = await engine.store
      .write(() => engine.store.savepoint(undo, () => false))
      .catch((error: unknown) => {
        throw error instanceof Refusal ? new Error(`Restorable: activity ${activityId}: ${error.message}`) : error;
      });
    for (const cell of taken) {
      const columns = cell.column === EXISTS ? Object.keys(cell.before ?? {}) : [cell.column];
      const wrong = columns.find((column) => valueIn(undone, { ...cell, column }) !== cell.before?.[column]);
      assert(!wrong, `Restorable: undoing activity ${activityId} does not put back ${cell.row}.${wrong}.`);
    }
  }
}
