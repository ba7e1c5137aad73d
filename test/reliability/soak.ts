import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CookieClient } from '../../scripts/support/cookie-client.ts';
import { median } from '../../scripts/support/report.ts';
import { atOnce, listen, toolCall } from './client.ts';
import { type Findings, MB } from './findings.ts';
import { Follower } from './follower.ts';
import { openApproval, preload, Scene } from './scene.ts';
import { Stories } from './story.ts';

const VISITORS = 4;
const CHANGES_A_VISIT = 4;
const REQUESTS_A_SECOND = 250;
const PAGES = ['/ideas', '/calendar', '/habits', '/settings/agents/activity', '/api/ai/do/list_entries'];
/** A visit opens one of these, and makes one of the calls. */
const OTHER_PAGES = ['/', '/checklists', '/chores', '/notes', '/tasks'];
const OTHER_READS = ['get_briefing', 'get_checklist', 'list_chores', 'list_notes', 'get_agenda', 'list_tasks'];
const REQUESTS_A_VISIT = PAGES.length + 18;
/** The follower's: two streams, the version and the changes. */
const REQUESTS_A_WAVE = 4;

/** Leaves as many entries as it found, and never asks the same thing twice, so that no cache can stay small by luck. */
async function visit({ url, home }: Scene, person: CookieClient, number: number): Promise<void> {
  const { trusted, asking, reading } = home;
  const title = `Soak ${number}`;
  const closers = await Promise.all([
    reading.listen(),
    listen(url, { path: '/live/stream', headers: { Cookie: person.cookieHeader } }),
  ]);
  const { id } = (await trusted.done('create_entry', { title, idempotencyKey: title })).result.entry;
  const { activityId } = await trusted.done('update_entry', { id, details: `About ${title}` });
  await trusted.done('undo_action', { activityId });
  // Every third live stream is left for the next one to replace.
  for (const close of number % 3 ? closers : closers.slice(0, 1)) close();
  await trusted.done('get_snapshot');
  await reading.done(OTHER_READS[number % OTHER_READS.length] as string);
  await trusted.done('list_entries');
  await trusted.done('search_entries', { query: title });
  assert.equal((await trusted.post('get_entry', { [title]: id })).status, 400);
  assert.match((await trusted.mcp(toolCall('get_entry', { id }))).text, new RegExp(title));
  for (const path of [...PAGES, OTHER_PAGES[number % OTHER_PAGES.length] as string, `/entries/${id}`])
    assert.equal((await person.get(path)).status, 200, path);
  const approval = await asking.ask('delete_entry', { id });
  assert.equal((await person.post(`/approvals/${approval}/approve`, await openApproval(person, approval))).status, 200);
}

/** In MB. The resident size as a whole swings too widely to show a leak, as V8 grows and shrinks its heap. */
async function memoryOf({ server }: Scene): Promise<{ live: number; native: number }> {
  server.process.kill('SIGUSR2');
  const [{ rss, heapTotal, heapUsed, external }] = (await once(server.process, 'message')) as [NodeJS.MemoryUsage];
  return { live: (heapUsed + external) / MB, native: (rss - heapTotal) / MB };
}

/** Mixed reads, writes, pages and streams at a steady pace. The first half of the time lets the caches fill. */
export function soak({ seconds, readings }: { seconds: number; readings: number }): Promise<Findings> {
  return Scene.run({ nodeOptions: ['--expose-gc', ...preload('heap-probe')] }, async (scene) => {
    const people = await atOnce(VISITORS, () => scene.signIn());
    const person = await scene.signIn();
    const stories = await Stories.open(scene, person);
    const follower = new Follower(scene, person);
    const loggedBefore = scene.changesLogged();
    const startedAt = performance.now();
    const elapsed = (): number => (performance.now() - startedAt) / 1000;
    let requests = 0;
    let visits = 0;
    let peak = 0;

    async function runUntil(end: number): Promise<void> {
      do {
        await Promise.all([
          follower.resume(),
          ...people.flatMap((visitor, index) => [visit(scene, visitor, visits++), stories.of(index).advance()]),
        ]);
        await follower.catchUp();
        requests += VISITORS * REQUESTS_A_VISIT + REQUESTS_A_WAVE;
        peak = Math.max(peak, (await scene.server.usage()).rss);
        await sleep(Math.max(0, 1000 * (requests / REQUESTS_A_SECOND - elapsed())));
      } while (elapsed() < end);
    }

    /** The median of several readings up to a moment, since one alone may catch a backup or a burst. */
    async function memoryAt(end: number): Promise<{ live: number; native: number }> {
      const taken: { live: number; native: number }[] = [];
      for (let left = readings - 1; left >= 0; left--) {
        await runUntil(end - (left * seconds) / 50);
        taken.push(await memoryOf(scene));
      }
      return { live: median(taken.map(({ live }) => live)), native: median(taken.map(({ native }) => native)) };
    }

    const middle = await memoryAt(seconds / 2);
    const last = await memoryAt(seconds);
    assert.equal(scene.count("entries WHERE title LIKE 'Soak %'"), 0, 'An approved deletion did not happen.');
    stories.audit(loggedBefore + visits * CHANGES_A_VISIT);
    const streams = 2 * (visits + visits / VISITORS);
    return {
      counts: {
        requests,
        'streams opened': streams,
        ...follower.counts,
        'peak resident size, MB': Math.round(peak / MB),
      },
      figures: [
        { what: 'Growth of live objects, MB', measured: last.live - middle.live, most: 2 },
        { what: 'Growth outside the heap, MB', measured: last.native - middle.native, most: 16 },
      ],
    };
  });
}
