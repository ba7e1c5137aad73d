import assert from 'node:assert/strict';
import { times } from '../../scripts/support/times.ts';
import { DAY, HOUR, MINUTE } from '../../src/lib/time/durations.ts';
import { until } from './client.ts';
import type { Scene } from './scene.ts';

const SLOTS_A_DAY = 6;
const APART = DAY / SLOTS_A_DAY;
/** The slot whose occurrence is skipped. */
const SKIPPED = 1;

const SENT = `SELECT concat_ws(' ', (at - ?) / ${APART}, name, substr(text, instr(text, 'Slot') + 5, 5))
  FROM notifications JOIN members m ON m.id = memberId WHERE text GLOB '*Slot *' AND at >= ?`;

/**
 * Every four hours of the server's clock an occurrence, a chore, a task and a habit fall due. The clock moves on to the
 * next such slot with a restart, once all of them have been sent. The server must preload `clock-probe`, with `env`.
 */
export class Reminders {
  readonly env = { CLOCK_AHEAD_MS: '0' };
  readonly #first = (Math.floor(Date.now() / DAY) + 2) * DAY + HOUR;
  readonly #slots: number;
  #slot = -1;
  sent = 0;

  constructor(slots: number) {
    this.#slots = slots;
    this.#setClock();
  }

  async plan({ home: { trusted } }: Scene): Promise<void> {
    for (let slot = 0; slot < this.#slots; slot++) {
      const moment = new Date(this.#first + slot * APART).toISOString().slice(0, 16);
      const [due, time] = moment.split('T');
      await trusted.done('save_chore', { title: `Slot chore ${slot}`, due, time });
      await trusted.done('create_task', { title: `Slot task. ${slot}`, remindAt: moment, allowDuplicate: true });
      if (slot >= SLOTS_A_DAY) continue;
      await trusted.done('create_habit', { name: `Slot habit ${slot}`, remindTime: time });
      const { result } = await trusted.done('create_event', {
        title: `Slot event ${slot}`,
        // The usual reminder is half an hour before.
        start: moment.replace(/00$/, '30'),
        repeat: { every: 'day' },
        household: true,
        participants: ['Sam', 'Alex'],
      });
      if (slot === SKIPPED)
        await trusted.done('update_event', { id: result.event.id, occurrence: due, cancelled: true });
    }
  }

  /** Has the server look for what is due now, and not in a few seconds. */
  prompt({ server }: Scene): void {
    server.process.kill('SIGUSR2');
  }

  /** None was sent twice or unduly. Returns those that are due, and have not been sent. */
  audit(scene: Scene): string[] {
    const owed = new Set(times(this.#slot + 1, dueIn).flat());
    const sent = scene.values<string>(SENT, BigInt(this.#first), this.#first);
    for (const one of sent) assert(owed.delete(one), `A reminder came twice, or was not due: slot ${one}.`);
    this.sent = sent.length;
    return [...owed];
  }

  /** While the server is down. */
  moveOn(scene: Scene): void {
    if (this.audit(scene).length > 0 || this.#slot + 1 === this.#slots) return;
    this.#slot++;
    this.#setClock();
  }

  async finish(scene: Scene): Promise<void> {
    const owed = this.audit(scene);
    this.prompt(scene);
    await until(() => this.audit(scene).length === 0, `A reminder was lost, of these: ${owed}.`);
  }

  #setClock(): void {
    this.env.CLOCK_AHEAD_MS = String(this.#first + this.#slot * APART + MINUTE - Date.now());
  }
}

function dueIn(slot: number): string[] {
  const events = slot === SKIPPED ? [] : ['Sam event', 'Alex event'];
  return [...events, 'Sam chore', 'Alex chore', 'Noor chore', 'Sam task.', 'Sam habit'].map((one) => `${slot} ${one}`);
}
