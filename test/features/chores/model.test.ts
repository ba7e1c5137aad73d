import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../support/seed.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const DAY = 86_400_000;
const START = Date.parse('2027-01-04') / DAY;
const NAMES = ['Sam', 'Ana', 'Ben', 'Cy'];
const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

const person = fc.constantFrom(...NAMES);
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('wait'), days: fc.integer({ min: 1, max: 25 }) }) },
  { weight: 5, arbitrary: fc.record({ kind: fc.constantFrom('complete', 'twice', 'ahead'), who: person }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constantFrom('skip', 'undo', 'undo', 'hand', 'leave'), who: person }) },
);

/** One chore, worked out by counting days. */
class Model {
  today = START;
  gone = new Set();
  state = { due: START, place: 0, standIn: undefined, done: [] };

  constructor(days, afterDone, turns) {
    Object.assign(this, { days, afterDone, turns });
  }

  /** The place of the first person from this one on who is still there. */
  placeFrom(place) {
    return this.turns
      .map((_, ahead) => (place + ahead) % this.turns.length)
      .find((at) => !this.gone.has(this.turns[at]));
  }

  get ordinary() {
    return this.turns[this.placeFrom(this.state.place)];
  }

  get turn() {
    return this.state.standIn && !this.gone.has(this.state.standIn) ? this.state.standIn : this.ordinary;
  }

  dayAfter(doneOn) {
    let day = (this.afterDone ? doneOn : this.state.due) + this.days;
    while (day <= doneOn) day += this.days;
    return day;
  }

  complete(who, isMeant) {
    const { due, place, done } = this.state;
    const isDoneToday = done.at(-1)?.day === this.today && due > this.today;
    if (isDoneToday && (!isMeant || this.dayAfter(this.today) === due)) return;
    const next = this.placeFrom((this.placeFrom(place) ?? 0) + 1) ?? place;
    this.state = { due: this.dayAfter(this.today), place: next, done: [...done, { who, day: this.today }] };
  }

  get tally() {
    const recent = this.state.done.filter(({ day }) => day > this.today - 30);
    return NAMES.map((name) => [name, recent.filter(({ who }) => who === name).length]).filter(([, count]) => count);
  }
}

test('days, turns and the tally stay right, whatever is late, early, skipped, doubled or undone', async () => {
  const plan = [fc.constantFrom(1, 3, 7, 14), fc.boolean(), fc.shuffledSubarray(NAMES)];
  const property = fc.asyncProperty(
    ...plan,
    fc.array(step, { minLength: 15, maxLength: 30 }),
    async (days, afterDone, turns, steps) => {
      const model = new Model(days, afterDone, turns);
      server.setTime(START * DAY);
      const room = await server.room();
      const members = { Sam: room.admin };
      for (const name of NAMES.slice(1)) members[name] = await room.add(name);
      const sam = await room.admin.trusted();
      const repeat = days % 7 ? { every: 'day', interval: days } : { every: 'week', interval: days / 7 };
      const { id: chore } = (await sam.ok('save_chore', { title: 'Bins', repeat: { ...repeat, afterDone }, turns }))
        .chore;

      const undoable = [];
      let calls = 0;
      const change = async (action, input, follow, agent = sam) => {
        const before = model.state;
        const reply = await agent.call(action, { chore, ...input, idempotencyKey: `call-${calls++}` });
        expect(reply.status).toBe('done');
        follow();
        if (reply.undoable) undoable.push({ activityId: reply.activityId, before });
      };

      for (const { kind, who, days: wait } of steps) {
        const due = dateOf(model.state.due);
        if (kind === 'wait') {
          model.today += wait;
          server.setTime(model.today * DAY);
        } else if (kind === 'undo' && undoable.length > 0) {
          const { activityId, before } = undoable.pop();
          await sam.ok('undo_action', { activityId });
          model.state = before;
        } else if (kind === 'skip') {
          await change('complete_chore', { skip: true, due }, () => {
            model.state = { ...model.state, due: model.dayAfter(Math.max(model.today, model.state.due)) };
          });
        } else if (kind === 'undo' || model.gone.has(who)) {
          continue;
        } else if (kind === 'leave') {
          if (who === 'Sam') continue;
          await sam.ok('remove_member', { memberId: members[who].id });
          model.gone.add(who);
        } else if (kind === 'hand') {
          await change('save_chore', { turn: who }, () => {
            model.state = { ...model.state, standIn: who === model.ordinary ? undefined : who };
          });
        } else {
          const input = kind === 'complete' ? {} : { due };
          await change('complete_chore', { ...input, by: who }, () => model.complete(who, kind !== 'complete'));
          if (kind === 'twice')
            expect((await (await members[who].agent()).ok('complete_chore', { chore, due })).alreadyDone).toBe(true);
        }
        const { chores, tally } = await sam.ok('list_chores');
        expect(chores.map((one) => [one.due, one.turn])).toEqual([[dateOf(model.state.due), model.turn]]);
        expect(tally.flatMap(({ name, count }) => (count ? [[name, count]] : [])).sort()).toEqual(model.tally.sort());
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 25 });
});
