import assert from 'node:assert/strict';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { assertAvailable, atOnce, type Made, Unavailable } from './client.ts';
import { MARKS, PLOTS, type Step } from './plots.ts';
import type { Household, Scene } from './scene.ts';

interface Cast {
  scene: Scene;
  person: CookieClient;
  memberTag: string;
}

/** A plot played on things of its own, so that what the database must hold is known at every step. */
export class Story {
  readonly #cast: Cast;
  readonly name: string;
  readonly plot: Step[];
  /** The first entry, checklist and event that it made, and whatever else its steps keep. */
  readonly ids: Record<string, number | undefined> = {};
  /** By step, as acknowledged. */
  readonly activityIds: number[] = [];
  /** How many steps have been acknowledged. */
  step = 0;
  /** Whether the next step has been sent, and not answered. */
  inDoubt = false;

  constructor(cast: Cast, number: number, plot: Step[]) {
    this.#cast = cast;
    this.name = `Story ${number}`;
    this.plot = plot;
  }

  get home(): Household {
    return this.#cast.scene.home;
  }

  get memberTag(): string {
    return this.#cast.memberTag;
  }

  get key(): string {
    return `${this.name} step ${this.step}`;
  }

  get finished(): boolean {
    return this.step === this.plot.length;
  }

  /** A new tab of the person's, wherever the server now listens. */
  browser(): CookieClient {
    const { scene, person } = this.#cast;
    return Object.assign(new CookieClient(scene.url), { cookies: person.cookies, csrf: person.csrf });
  }

  async change(action: string, input: object): Promise<Made> {
    const { result, activityId } = await this.home.trusted.done(action, { ...input, idempotencyKey: this.key });
    assert(activityId);
    assert.equal(activityId, this.activityIds[this.step] ?? activityId, `${this.key} was done twice.`);
    this.activityIds[this.step] = activityId;
    for (const kind of ['entry', 'list', 'event'] as const) this.ids[kind] ??= result[kind]?.id;
    return result;
  }

  async submit(path: string, fields: Parameters<CookieClient['post']>[1]): Promise<string> {
    const browser = this.browser();
    const token = { 'X-CSRF-Token': browser.csrf };
    const page = await browser.post(path, { ...fields, _csrf: undefined, _back: undefined }, token);
    assertAvailable({ ...page, headers: Object.fromEntries(page.headers) });
    assert.equal(page.status, 200, `${this.key} gave ${page.status}.`);
    return page.text;
  }

  /** Takes the next step, or retries it with the same key. It is sent `copies` times at once. */
  async advance(copies = 1): Promise<void> {
    this.inDoubt = true;
    try {
      await atOnce(copies, async () => this.plot[this.step]?.run(this));
    } catch (error) {
      this.inDoubt = !(error instanceof Unavailable);
      throw error;
    }
    this.inDoubt = false;
    this.step++;
  }

  /** How many steps the database shows: those acknowledged, and perhaps the whole of the one in doubt. */
  stepsIn(found: string): number {
    const possible = this.inDoubt ? [this.step, this.step + 1] : [this.step];
    const steps = possible.find((count) => (this.plot[count - 1]?.leaves ?? '') === found);
    assert(steps !== undefined, `${this.name} has ${this.step} acknowledged steps, yet the database holds "${found}".`);
    return steps;
  }
}

/** All the stories of a check. */
export class Stories {
  readonly #cast: Cast;
  readonly #all: Story[] = [];
  readonly #byWriter: Story[] = [];

  private constructor(cast: Cast) {
    this.#cast = cast;
  }

  static async open(scene: Scene, person: CookieClient): Promise<Stories> {
    const memberTag = String((await person.get('/checklists')).headers.get('Ourlist-Signed-In'));
    return new Stories({ scene, person, memberTag });
  }

  /** By default the plots take turns. */
  begin(plot = PLOTS[this.#all.length % PLOTS.length] as Step[]): Story {
    const story = new Story(this.#cast, this.#all.length, plot);
    this.#all.push(story);
    return story;
  }

  /** The story that a writer is in the middle of, or a new one. */
  of(writer: number): Story {
    const current = this.#byWriter[writer];
    this.#byWriter[writer] = current && !current.finished ? current : this.begin();
    return this.#byWriter[writer];
  }

  /**
   * Checks every story against the database and the activity, which holds `otherChanges` besides theirs. Returns how
   * many unanswered steps had been committed.
   */
  audit(otherChanges: number): number {
    const { scene } = this.#cast;
    const found = new Map(scene.read((db) => db.prepare<[], [string, string]>(MARKS).raw().all()));
    const logged = new Set(scene.values('SELECT DISTINCT activityId FROM changes'));
    let changes = 0;
    let unanswered = 0;
    for (const story of this.#all) {
      const steps = story.stepsIn(found.get(story.name) ?? '');
      changes += story.plot.slice(0, steps).filter((step) => !step.waits).length;
      unanswered += steps - story.step;
      for (const id of story.activityIds.flat())
        assert(logged.has(id), `Activity ${id} of ${story.name} has no history.`);
    }
    assert.equal(scene.changesLogged() - otherChanges, changes, 'The activity does not match the changes made.');
    return unanswered;
  }
}
