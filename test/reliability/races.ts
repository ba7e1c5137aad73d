import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { CookieClient } from '../../scripts/support/cookie-client.ts';
import { times } from '../../scripts/support/times.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { addDays } from '../../src/lib/time/days.ts';
import { atOnce } from './client.ts';
import type { Findings } from './findings.ts';
import { Follower } from './follower.ts';
import { PLOTS } from './plots.ts';
import { openApproval, Scene } from './scene.ts';
import { Stories } from './story.ts';

interface Track {
  scene: Scene;
  person: CookieClient;
  racers: number;
  /** Not used by any other race. */
  title: string;
}

function assertEffect({ scene, title }: Track, loggedBefore: number, expected: [number, number]): void {
  const found = [scene.count('entries WHERE title = ?', title), scene.changesLogged() - loggedBefore];
  assert.deepEqual(found, expected, `${title} left [${found}] entries and changes, not [${expected}].`);
}

async function decisions(track: Track, choose: (racer: number) => 'approve' | 'deny'): Promise<unknown> {
  const { scene, person, racers, title } = track;
  const logged = scene.changesLogged();
  const id = await scene.home.asking.ask('create_entry', { title });
  const form = await openApproval(person, id);
  const pages = await atOnce(racers, (racer) => person.post(`/approvals/${id}/${choose(racer)}`, form));
  for (const page of pages) assert.equal(page.status, 200);
  const [status] = scene.values('SELECT status FROM approvals WHERE id = ?', id);
  assert.notEqual(status, 'pending');
  assertEffect(track, logged, status === 'approved' ? [1, 1] : [0, 0]);
  return status;
}

async function undos(track: Track): Promise<void> {
  const { scene, racers, title } = track;
  const { trusted } = scene.home;
  const { id } = (await trusted.done('create_entry', { title })).result.entry;
  const { activityId } = await trusted.done('delete_entry', { id });
  const logged = scene.changesLogged();
  const replies = await atOnce(racers, () => trusted.call('undo_action', { activityId }));
  const refused = replies.filter((reply) => !reply.ok && reply.error.code === 'cannot_undo');
  assert.equal(refused.length, racers - 1, 'All undos but one must be told that it is undone already.');
  assertEffect(track, logged, [1, 1]);
}

async function retries(track: Track, idempotencyKey: string | undefined): Promise<void> {
  const { scene, racers, title } = track;
  const logged = scene.changesLogged();
  const replies = await atOnce(racers, () => scene.home.trusted.done('create_entry', { title, idempotencyKey }));
  assertEffect(track, logged, [1, 1]);
  assert.equal(new Set(replies.map((reply) => reply.activityId)).size, 1);
  assert.equal(replies.filter((reply) => !reply.replayed).length, 1);
}

/** Each racer means a change of its own, so no idempotency key joins them. */
function rivals({ scene, racers, title }: Track, action: string, input: (racer: number) => object): Promise<unknown> {
  return atOnce(racers, (racer) =>
    scene.home.trusted.done(action, { ...input(racer), idempotencyKey: `${title} ${action} ${racer}` }),
  );
}

function assertRows({ scene, title }: Track, from: string, expected: number): void {
  assert.equal(scene.count(from, title), expected, `${title}: ${from}`);
}

async function items(track: Track): Promise<void> {
  await rivals(track, 'add_items', (racer) => ({ list: track.title, items: ['Milk', `Item no${racer}`] }));
  assertRows(track, 'checklists WHERE name = ?', 1);
  assertRows(track, 'checklistItems JOIN checklists c ON c.id = checklistId WHERE name = ?', track.racers + 1);
  await track.scene.home.trusted.done('delete_checklist', { list: track.title });
}

async function completions(track: Track): Promise<void> {
  const { scene, title } = track;
  await scene.home.trusted.done('save_chore', { title, due: '2040-01-01', repeat: { every: 'day' } });
  await rivals(track, 'complete_chore', () => ({ chore: title }));
  assertRows(track, 'choreCompletions JOIN chores c ON c.id = choreId WHERE title = ?', 1);
  await scene.home.trusted.done('delete_chore', { chore: title });
}

async function appends(track: Track): Promise<void> {
  const { scene, racers, title } = track;
  await scene.home.trusted.done('save_note', { title });
  await rivals(track, 'save_note', (racer) => ({ note: title, append: `Line ${racer}` }));
  const [text = ''] = scene.values<string>('SELECT text FROM notes WHERE title = ?', title);
  assert.deepEqual(text.split('\n').sort(), times(racers, (racer) => `Line ${racer}`).sort());
}

async function exceptions(track: Track): Promise<void> {
  const series = { title: track.title, start: '2040-01-01T10:00', repeat: { every: 'day' } };
  const { id } = (await track.scene.home.trusted.done('create_event', series)).result.event;
  // Two racers for each day, of whom one moves it and the other gives it a place.
  await rivals(track, 'update_event', (racer) => {
    const occurrence = addDays('2040-01-01', Math.floor(racer / 2));
    return { id, occurrence, ...(racer % 2 ? { place: 'The hall' } : { start: `${occurrence}T12:00` }) };
  });
  const both = `eventExceptions x JOIN commitments c ON c.id = commitmentId
    WHERE c.title = ? AND x.place NOT NULL AND x.starts LIKE '%T12:00%'`;
  assertRows(track, both, Math.floor(track.racers / 2));
}

async function imports(track: Track): Promise<void> {
  await rivals(track, 'import_entries', () => ({ csv: `Title\n${track.title}`, kind: 'movie' }));
  assertRows(track, 'entries WHERE title = ?', 1);
}

const RACES: Record<string, (track: Track) => Promise<unknown>> = {
  Approvals: async (track) => assert.equal(await decisions(track, () => 'approve'), 'approved'),
  'Yes against no': (track) => decisions(track, (racer) => ((racer + track.title.length) % 2 ? 'approve' : 'deny')),
  Undos: undos,
  'Retries with a key': (track) => retries(track, track.title),
  'Retries without a key': (track) => retries(track, undefined),
  Items: items,
  Completions: completions,
  Appends: appends,
  Exceptions: exceptions,
  Imports: imports,
};

async function makeKeys(scene: Scene, count: number): Promise<void> {
  const command = [packageFile('dist/src/cli.js'), 'key', 'create', '--room', scene.home.code, '--member', 'Sam'];
  const options = { env: { OURLIST_DATA: scene.folder }, timeout: 60_000 };
  for (let made = 0; made < count; made++)
    await promisify(execFile)(process.execPath, [...command, '--name', 'Command'], options);
}

/** Runs every race again and again, for as long as it takes `commands` commands to write to the same folder. */
export function races({ racers, commands }: { racers: number; commands: number }): Promise<Findings> {
  return Scene.run({}, async (scene) => {
    const person = await scene.signIn();
    const follower = new Follower(scene, person);
    await follower.resume();
    const stories = await Stories.open(scene, person);
    let otherChanges = scene.changesLogged();
    let count = 0;
    let writing = true;
    async function race(): Promise<void> {
      while (writing) {
        const logged = scene.changesLogged();
        for (const [name, run] of Object.entries(RACES))
          await run({ scene, person, racers, title: `${name} ${++count}` });
        otherChanges += scene.changesLogged() - logged;
        for (const plot of PLOTS) {
          for (const story = stories.begin(plot); !story.finished; count++) {
            await story.advance(racers);
            stories.audit(otherChanges);
          }
        }
      }
    }
    const written = makeKeys(scene, commands).finally(() => {
      writing = false;
    });
    await Promise.all([race(), written]);
    assert.equal(scene.count("connections WHERE name = 'Command'"), commands);
    await follower.catchUp();
    return { counts: { races: count, 'racers in each': racers, commands, ...follower.counts } };
  });
}
