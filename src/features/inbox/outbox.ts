import type { Services } from '../../engine/context.ts';
import { HOUR, MINUTE } from '../../lib/time/durations.ts';
import { SIGNED_IN } from './devices.ts';
import type { Post, PushAnswer } from './transport.ts';
import { encryptPush } from './web-push.ts';

const MAX_IN_FLIGHT = 32;
const FIRST_BACKOFF = MINUTE / 2;
const MAX_BACKOFF = 4 * HOUR;
const PAUSE_AFTER_ERROR = 10 * MINUTE;
/** With the waits doubling, the last try is some twenty hours after the first. */
const MAX_TRIES = 14;

interface Delivery {
  deviceId: number;
  notificationId: number;
  failures: number;
  endpoint: string;
  p256dh: string;
  auth: string;
  title: string;
  text: string;
  url: string;
  /** 0 once it has been read in the inbox, or the device has signed out. */
  wanted: number;
}

/** Pushes committed notifications to their members' devices. Each device has its own queue, so none delays another. */
export class Outbox {
  readonly #services: Services;
  readonly #post: Post;
  readonly #inFlight = new Map<number, Promise<void>>();
  #pausedUntil = 0;

  constructor(services: Services, post: Post) {
    this.#services = services;
    this.#post = post;
  }

  /** Starts sending what is due, and does not wait for any push service. Writes nothing if nothing is. */
  async step(): Promise<void> {
    const { store, clock, log } = this.#services;
    if (clock() < this.#pausedUntil) return;
    await this.#fanOut();
    // The index keeps an idle step from reading the rows that wait for a retry.
    const due = 'SELECT DISTINCT deviceId FROM pushOutbox INDEXED BY pushOutbox_by_time WHERE sendAt <= ?';
    for (const deviceId of store.values<number>(due, clock())) {
      if (this.#inFlight.has(deviceId) || this.#inFlight.size >= MAX_IN_FLIGHT) continue;
      const draining = this.#drain(deviceId)
        .catch((error: unknown) => {
          // A push that cannot be recorded as sent, as on a full disk, would go out again at every step.
          this.#pausedUntil = clock() + PAUSE_AFTER_ERROR;
          log.error({ err: error }, 'The push outbox failed');
        })
        .finally(() => this.#inFlight.delete(deviceId));
      this.#inFlight.set(deviceId, draining);
    }
  }

  /** Settles once nothing is being sent. */
  async idle(): Promise<void> {
    await Promise.all(this.#inFlight.values());
  }

  /** Queues each new notification for each of its member's devices. */
  async #fanOut(): Promise<void> {
    const { store, clock } = this.#services;
    if (!store.value('SELECT 1 FROM notifications WHERE queued LIMIT 1')) return;
    await store.write(() => {
      store.run(
        `INSERT INTO pushOutbox (deviceId, notificationId, sendAt)
         SELECT d.id, n.id, :now FROM notifications n CROSS JOIN pushDevices d USING (memberId)
         WHERE n.queued AND ${SIGNED_IN}`,
        { now: clock() },
      );
      store.run('UPDATE notifications SET queued = 0 WHERE queued');
    });
  }

  async #drain(deviceId: number): Promise<void> {
    const { store, stopping } = this.#services;
    for (let delivery = this.#next(deviceId); delivery && !stopping.aborted; delivery = this.#next(deviceId)) {
      const sent = delivery;
      const answer = sent.wanted ? await this.#send(sent) : { status: 200 };
      // A try that the shutdown cut short is no failure.
      if (answer || !stopping.aborted) await store.write(() => this.#record(sent, answer));
    }
  }

  #next(deviceId: number): Delivery | undefined {
    const { store, clock } = this.#services;
    return store.get<Delivery>(
      `SELECT deviceId, notificationId, failures, endpoint, p256dh, auth, r.name AS title, text, url,
         n.readAt IS NULL AND ${SIGNED_IN} AS wanted
       FROM pushOutbox JOIN pushDevices d ON d.id = deviceId JOIN notifications n ON n.id = notificationId
         JOIN members m ON m.id = d.memberId JOIN rooms r ON r.id = m.roomId
       WHERE deviceId = :deviceId AND sendAt <= :now ORDER BY notificationId LIMIT 1`,
      { deviceId, now: clock() },
    );
  }

  async #send({ endpoint, p256dh, auth, title, text, url, ...delivery }: Delivery): Promise<PushAnswer | undefined> {
    const { log, stopping } = this.#services;
    try {
      const message = { id: delivery.notificationId, title, text, url };
      return await this.#post(
        await encryptPush(this.#services, { endpoint, keys: { p256dh, auth } }, message),
        stopping,
      );
    } catch (error) {
      // The address is a secret of the device, so the log names only its row.
      log.warn({ deviceId: delivery.deviceId, reason: String(error) }, 'A push could not be sent');
      return undefined;
    }
  }

  #record({ deviceId, notificationId, failures }: Delivery, answer: PushAnswer | undefined): void {
    const { store, clock, log } = this.#services;
    const status = answer?.status ?? 0;
    const row = { deviceId, notificationId };
    if (status === 404 || status === 410) return void store.delete('pushDevices', { id: deviceId });
    if (status >= 200 && status < 300) return void store.delete('pushOutbox', row);
    if (answer) log.warn({ deviceId, status }, 'A push service refused a message');
    if (failures + 1 >= MAX_TRIES) return void store.delete('pushOutbox', row);
    const wait = Math.max(FIRST_BACKOFF * 2 ** failures, Math.ceil(Number(answer?.retryAfter) * 1000) || 0);
    // The device's other pushes back off too, since they go to the same service.
    store.run(
      'UPDATE pushOutbox SET failures = failures + 1, sendAt = ? WHERE deviceId = ?',
      clock() + Math.min(wait, MAX_BACKOFF),
      deviceId,
    );
  }
}
