import { randomUUID } from 'node:crypto';
import { exampleFor } from '../../scripts/support/examples.ts';
import { deriveRecoveryCode, setRecoveryCode } from '../../src/auth/recovery-codes.ts';
import { call } from '../../src/engine/call.ts';
import { applyOnce } from '../../src/features/checklists/queues.ts';
import { createFeed } from '../../src/features/data/feed.ts';
import { createInvitation } from '../../src/features/room/invitations.ts';
import { TestServer } from '../support/server.ts';

const RECOVERY_CODE = deriveRecoveryCode('sample', 'sample');
const NOW = '2027-01-04T10:00:00Z';

/** These would end the sample's credentials, or have the server fetch an address. */
const LEFT_OUT =
  /^(delete_room|replace_room_code|revoke_this_token|set_member_pin|remove_member|subscribe_calendar|delete_subscription|undo_.*|cancel_approval)$/;

/** Calls as that member in person. */
export async function callAs({ server, ctx }, action, input) {
  return (await call(server.engine, ctx, { action, input, origin: server.url })).reply;
}

async function done(member, action, input) {
  const reply = await callAs(member, action, input);
  if (reply.status !== 'done') throw new Error(`${action} was not done: ${JSON.stringify(reply)}`);
  return { ...reply, ...reply.result };
}

/** A text marked (onlySam) is for Sam alone. */
async function addPrivateThings(member) {
  const title = (what) => `${what} (only${member.name})`;
  const { note } = await done(member, 'save_note', { title: title('Diary'), text: 'See [[Sizes]].', private: true });
  await done(member, 'save_note', { note: String(note.id), append: title('Monday') });
  await done(member, 'delete_note', { note: String(note.id) });
  await done(member, 'save_note', { title: title('Wishes'), private: true });
  await done(member, 'create_habit', { name: title('Stretching'), days: ['mon', 'thu'], remindTime: '23:00' });
  await done(member, 'create_task', { title: title('Wrap'), steps: ['Paper', 'Tape'], remindAt: '2027-01-05T09:00' });
  const therapy = { start: '2027-01-06T15:00', repeat: { every: 'week' }, remindBefore: [60], projects: ['Health'] };
  await done(member, 'create_event', { title: title('Therapy'), ...therapy });
  const asking = await member.agent({ name: 'Asking', autonomy: 'confirm' });
  await asking.call('save_note', { note: title('Wishes'), append: title('A kite') });
}

/** What neither the demo room nor the actions' examples leave. */
async function addTheRest({ server, admin, partner, ids }) {
  await done(admin, 'add_child', { name: 'Pia' });
  const choir = { title: 'Choir', start: '2027-01-05T17:00', repeat: { every: 'week' }, timezone: 'Europe/Lisbon' };
  const { id } = (await done(admin, 'create_event', { ...choir, household: true, participants: ['Pia'] })).event;
  await done(partner, 'update_event', { id, occurrence: '2027-01-12', start: '2027-01-13T18:00' });
  await done(admin, 'update_event', { id, occurrence: '2027-02-09', cancelled: true });
  await done(admin, 'update_event', { id, occurrence: '2027-02-02', following: true, place: 'The hall' });
  await done(partner, 'save_note', { note: 'Sizes', title: 'Clothes' });
  await done(admin, 'delete_chore', { chore: 'Change the sheets' });
  await done(partner, 'remove_items', { list: 'Shopping', items: ['Butter'] });
  await applyOnce(admin.ctx, { queue: randomUUID(), position: 1, list: ids.checklist, items: 'Tea' });
  let { activityId } = await done(admin, 'complete_chore', { chore: 'Feed the fish', by: 'Pia' });
  for (let undos = 0; undos < 3; undos++) ({ activityId } = await done(admin, 'undo_action', { activityId }));
  await server.store.write(() => setRecoveryCode(server.engine, admin.id, RECOVERY_CODE));
  return server.store.write(() => ({
    feed: new URL(createFeed(admin.ctx)).pathname,
    invitation: new URL(createInvitation(admin.ctx, 'guest'), server.url).pathname,
  }));
}

/** Fills a room in today's format: the demo, each action's example, private things and waiting requests. */
export async function makeSample() {
  const server = await new TestServer({ now: NOW }).start();
  try {
    const room = await server.demo();
    const { admin, partner, ids } = room;
    const links = await addTheRest(room);
    for (const member of [admin, partner]) await addPrivateThings(member);
    const [trusted, asking] = [await admin.trusted(), await admin.agent({ name: 'Careful', autonomy: 'confirm' })];
    for (const action of server.engine.registry.actions.filter(({ undo, name }) => undo && !LEFT_OUT.test(name))) {
      // What takes a thing away is left waiting, since a later example may need the thing.
      const agent = /delete|remove|import/.test(action.name) ? asking : trusted;
      await agent.call(action.name, exampleFor(action, ids));
    }
    const ics =
      'BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:bins\nSUMMARY:Bins\nDTSTART:20270105\nRRULE:FREQ=WEEKLY\nEND:VEVENT\nEND:VCALENDAR';
    await done(admin, 'import_calendar', { ics });
    const { activityId } = await trusted.call('create_entry', { title: 'The last change' });
    const members = [];
    for (const member of [admin, partner]) {
      const { id, name, pin } = member;
      members.push({ id, name, pin, cookies: [...(await member.signIn()).cookies] });
    }
    const { store } = server;
    await store.flush();
    const tables = store.values("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
    const rows = Object.fromEntries(tables.sort().map((name) => [name, store.count(`SELECT count(*) FROM ${name}`)]));
    const about = 'A filled room. A text marked (onlySam) is for Sam alone. Never regenerate.';
    const facts = {
      about,
      now: NOW,
      code: room.code,
      pin: admin.pin,
      key: trusted.key,
      activityId,
      members,
      links,
      recoveryCode: RECOVERY_CODE,
      rows,
    };
    // SQLite cannot open bytes in memory that are in WAL mode.
    store.db.pragma('journal_mode = DELETE');
    return { data: store.db.serialize(), facts };
  } finally {
    await server.stop();
  }
}
