import { beforeAll, expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { settled, useBrowser } from '../support/browser.ts';
import { useServer } from '../support/server.ts';
import { crawl } from './crawl.ts';
import { formsOf, wordsOf } from './html-forms.ts';

const server = useServer({ now: '2027-01-06T12:00Z' });
const browser = useBrowser(server);
const SAMPLES = { date: '2027-01-20', time: '18:00', number: '2', email: 'sam@example.org', text: 'Something new' };

let room;
let sam;
let pages;
/** One of each kind that links lead to. */
let forms;

beforeAll(async () => {
  room = await server.demo();
  sam = await room.admin.signIn();
  pages = await crawl(sam, ['/']);
  const all = [...pages.values()].flatMap((page) => formsOf(page).map((form) => ({ ...form, path: page.path })));
  const kind = ({ action, fields }) => `${action.replace(/\d+/g, '0')} ${Object.keys(fields)}`;
  forms = [...new Map(all.filter(({ enctype }) => !enctype).map((form) => [kind(form), form])).values()];
});

function typedInto({ controls, fields }) {
  const typed = controls.flatMap(({ name, type, required, autocomplete }) => {
    if (type === 'password') return [[name, autocomplete === 'new-password' ? 'another-secret' : room.admin.pin]];
    if (name === 'confirmCode') return [[name, room.code]];
    return required !== undefined && !fields[name] && type in SAMPLES ? [[name, SAMPLES[type]]] : [];
  });
  return Object.fromEntries(typed);
}

const filledIn = (form) => ({ ...form.fields, ...typedInto(form) });

/** Runs `work` in Sam's browser, on a copy of the room. */
function onCopy(work) {
  return server.onCopy((copy) =>
    work(Object.assign(new CookieClient(copy.url), { cookies: new Map(sam.cookies) }), copy),
  );
}

function rowsIn(store) {
  const tables = store.values("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'activity'");
  return Object.fromEntries(tables.map((table) => [table, store.value(`SELECT count(*) FROM "${table}"`)]));
}

/** Where the browser ends up, and how many rows each table then has. */
function outcomeOf(form, send) {
  return onCopy(async (client, { store }) => {
    const { status, path } = await send(() => client.post(form.buttonAction ?? form.action, filledIn(form)));
    return { status, path, rows: rowsIn(store) };
  });
}

/** Without what merely opening a page writes, and the place that a checklist's script keeps in its queue. */
const changesIn = ({ visits: _visits, readMarkers: _readMarkers, checklistQueues: _queues, ...rows }) => rows;

const sentOnce = new Map();

async function outcomeOfOne(form) {
  if (!sentOnce.has(form)) sentOnce.set(form, await outcomeOf(form, (post) => post()));
  return sentOnce.get(form);
}

/** Opens the form's page with script. It hears of no change, as on a phone that has lost its stream. */
async function openWithScript(page, copy, form) {
  await page.context().clearCookies();
  await page.context().addCookies([...sam.cookies].map(([name, value]) => ({ name, value, url: copy.url })));
  await page.goto(copy.url + form.path);
}

async function pageWithScript() {
  const page = await browser.open({ serviceWorkers: 'block' });
  // `page.route` would hold up every other request too.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Network.enable');
  const urlPatterns = ['/live/*', '/settings/me/zone'].map((path) => ({ urlPattern: `*://*:*${path}`, block: true }));
  await devTools.send('Network.setBlockedURLs', { urlPatterns });
  await page.goto('/');
  await expect(page.evaluate(() => fetch('/live/version'))).rejects.toThrow('Failed to fetch');
  return page;
}

/** Fills in the form, presses its button that often without waiting, and waits for the outcome. */
async function press(page, form, typed, times) {
  const answered = page.waitForResponse((response) => response.request().method() === 'POST');
  const loaded = 'data-smooth' in form ? undefined : page.waitForEvent('load');
  await page.locator(`form[id="${form.id}"]`).evaluate(
    (element, [values, count]) => {
      for (const [name, value] of Object.entries(values)) element.querySelector(`[name="${name}"]`).value = value;
      const button = element.querySelector('button[type=submit]:enabled');
      for (let detail = 1; detail <= count; detail++)
        button.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, detail }));
    },
    [typed, times],
  );
  await Promise.all([answered, loaded]);
  await settled(page);
}

test('every form that is sent twice at once, and then again, ends as if it was sent once', async () => {
  let done = 0;
  for (const form of forms.filter(({ fields }) => fields._once)) {
    const once = await outcomeOfOne(form);
    if (once.status >= 400) continue;
    done++;
    const thrice = await outcomeOf(form, async (post) => {
      const [, second] = await Promise.all([post(), post()]);
      // After signing out or leaving, the browser no longer has the cookie that it sent them with.
      return /^\/(goodbye)?$/.test(once.path) ? second : post();
    });
    expect.soft(thrice, form.action).toEqual(once);
  }
  expect(done).toBeGreaterThan(50);
});

// A browser sends any other form just as the test above does, whether or not it runs script.
test('every form that script sends ends, when it is pressed twice, as if it was sent once', async () => {
  const page = await pageWithScript();
  let done = 0;
  for (const form of forms.filter((each) => each.fields._once && 'data-smooth' in each)) {
    const once = await outcomeOfOne(form);
    if (once.status >= 400) continue;
    done++;
    await server.onCopy(async (copy) => {
      await openWithScript(page, copy, form);
      await press(page, form, typedInto(form), 2);
      expect.soft(changesIn(rowsIn(copy.store)), form.action).toEqual(changesIn(once.rows));
    });
  }
  expect(done).toBeGreaterThan(15);
});

test('every form keeps a newer value when it is sent from a stale page, with script or without, and asks when both changed it', async () => {
  const edits = [];
  const page = await pageWithScript();
  for (const form of forms) {
    const [name] = Object.entries(JSON.parse(form.fields._seen ?? '{}').fields ?? {}).findLast(
      ([field, { kind }]) => kind === 'text' || (kind === 'line' && /(name|title|note)$/.test(field)),
    ) ?? [''];
    if (!name) continue;
    await onCopy(async (client, copy) => {
      const current = async () => formsOf(await client.get(form.path)).find(({ id }) => id === form.id);
      const shown = async () => (await current())?.fields[name];
      const send = (_once, changes = {}) => client.post(form.action, { ...filledIn(form), _once, ...changes });
      await send('newer tab', { [name]: 'Newer' });
      if ((await shown()) !== 'Newer') return;
      edits.push(form.action);
      await send('stale tab');
      expect.soft(await shown(), form.action).toBe('Newer');
      expect.soft((await send('third tab', { [name]: 'Mine' })).text, form.action).toContain('Keep both');
      expect.soft(await shown(), form.action).toBe('Newer');

      await openWithScript(page, copy, form);
      const fresh = await current();
      await client.post(form.action, { ...filledIn(fresh), [name]: 'Newest' });
      await press(page, form, typedInto(fresh), 1);
      expect.soft(await shown(), `${form.action} with script`).toBe('Newest');
    });
  }
  expect(edits).toEqual(expect.arrayContaining(['/settings/room', '/settings/me', '/habits/log']));
  expect(edits.length).toBeGreaterThan(8);
});

test('no page, and no answer to a form left empty, shows a field name, an action name or an ISO date', async () => {
  const answers = await onCopy(async (client) => {
    const found = [];
    for (const { action, controls, fields } of forms) {
      const typed = controls.filter(({ name, type }) => name && type in SAMPLES);
      const blanks = Object.fromEntries(typed.map(({ name }) => [name, ' ']));
      if (typed.length > 0 && fields.mode !== 'ai')
        found.push([action, await client.post(action, { ...fields, ...blanks })]);
    }
    return found;
  });
  const forAgents = /^\/(agents|privacy|terms|support|api\/)/;
  const jargon = /\b[a-z]+(_[a-z]+)+\b|\b_csrf|\b[a-z]{2,}[A-Z][a-z]+\w*|\b\d{4}-\d\d-\d\d/g;
  const found = [...pages, ...answers]
    .filter(([address]) => !forAgents.test(address))
    .flatMap(([address, page]) => (wordsOf(page).match(jargon) ?? []).map((word) => `${address}: ${word}`));
  expect(found).toEqual([]);
});
