import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { CookieClient } from '../../scripts/support/cookie-client.ts';
import { crawl } from '../../scripts/support/crawl.ts';
import { fillDearest, type Sizes } from '../../scripts/support/dearest/data.ts';
import { dearInputs, dearPages } from '../../scripts/support/dearest/reads.ts';
import { exampleFor } from '../../scripts/support/examples.ts';
import type { Strain } from '../../scripts/support/stall-probe.ts';
import { DEMO_PINS } from '../../src/commands/demo-room.ts';
import { type Actor, loadPerson } from '../../src/engine/access/actor.ts';
import { createContext, today } from '../../src/engine/context.ts';
import { dearestRun } from './dearest-run.ts';
import { type Figure, type Findings, MB } from './findings.ts';
import { preload, Scene } from './scene.ts';

const MAX_STALL_MS = 100;
const MAX_MEMORY_MB = 100;
const SHOWN = 12;
const DOWNLOADS = ['/export.csv', '/api/account/export'];

async function download(person: CookieClient, path: string): Promise<void> {
  const response = await fetch(person.origin + path, { headers: { Cookie: person.cookieHeader } });
  assert.equal(response.status, 200, `${path} gave ${response.status}.`);
  await response.body?.pipeTo(new WritableStream());
}

/** The worst few, and all that are past the bound. */
function worstOf(figures: Figure[]): Figure[] {
  return figures
    .sort((a, b) => b.measured - a.measured)
    .filter(({ measured, most }, rank) => rank < SHOWN || measured > most);
}

/** Makes every read action, page and download on the dearest data, and measures what each does to the server. */
export function dearestReads(
  sizes: Sizes,
  { collects = true } = {},
): Promise<Findings<'calls' | 'pages' | 'downloads'>> {
  // A full collection before each read makes its memory figure exact, and costs more than most reads do.
  const nodeOptions = [...(collects ? ['--expose-gc'] : []), ...preload('stall-probe')];
  return Scene.run({ nodeOptions }, async (scene) => {
    const { trusted, adminId, code } = scene.home;
    await scene.server.stop();
    const { reads, ids, day } = await scene.withEngine(async (engine) => {
      const { store, registry } = engine;
      const ctx = createContext(engine, loadPerson(store, adminId) as Actor, '');
      const ids = await store.write(() => store.capture.ignoring(() => fillDearest(ctx, sizes)));
      return { reads: registry.actions.filter((action) => action.readOnly), ids, day: today(ctx) };
    });
    await scene.start();

    const counts = { calls: 0, pages: 0, downloads: 0 };
    const [stalls, memories]: [Figure[], Figure[]] = [[], []];
    async function strain(): Promise<Strain> {
      scene.server.process.kill('SIGUSR2');
      return (await once(scene.server.process, 'message'))[0];
    }
    async function measure<T>(kind: keyof typeof counts, name: string, work: () => Promise<T>): Promise<T> {
      await strain();
      const result = await work();
      const { stall, memory } = await strain();
      counts[kind]++;
      stalls.push({ what: `${name.slice(0, 70)}: stall, ms`, measured: stall, most: MAX_STALL_MS });
      memories.push({ what: `${name.slice(0, 70)}: memory, MB`, measured: memory / MB, most: MAX_MEMORY_MB });
      return result;
    }

    const approval = await scene.home.asking.ask('delete_room', { confirmCode: code });
    const dear = dearInputs(day, sizes.things, ids);
    for (const name in dear)
      assert(
        reads.some((action) => action.name === name),
        `There is no read ${name}.`,
      );
    for (const action of reads) {
      const caller = action.name === 'get_approval' ? scene.home.asking : trusted;
      for (const input of [exampleFor(action, { ...scene.home.ids, ...ids, approval }), ...(dear[action.name] ?? [])]) {
        const name = `${action.name} ${JSON.stringify(input)}`;
        const reply = await measure('calls', name, () => caller.call(action.name, input));
        assert(reply.ok, `${name} gave ${JSON.stringify(reply).slice(0, 400)}`);
      }
    }

    const person = await scene.signIn();
    const starts = dearPages(day, ids);
    await crawl(
      starts,
      async (path) => {
        const { status, text } = await measure('pages', path, () => person.get(path));
        assert(status < (starts.includes(path) ? 300 : 500), `${path} gave ${status}.`);
        return text;
      },
      DOWNLOADS,
    );

    const made = await person.post('/settings/data/feed', { pin: DEMO_PINS.Sam });
    const feed = String(/\/feed\/\w+\.ics/.exec(made.text));
    for (const path of [feed, ...DOWNLOADS]) {
      await measure('downloads', path === feed ? 'The feed' : path, () => download(person, path));
    }

    const connectionId = await scene.withEngine((engine) =>
      dearestRun(engine, adminId, Number(ids.entry), sizes.things),
    );
    for (const page of ['undo', `undo?offset=${sizes.things}`, 'undone']) {
      const path = `/settings/agents/connections/${connectionId}/${page}`;
      const { status, text } = await measure('pages', path, () => person.get(path));
      assert(status === 200 && text.includes(page.includes('?') ? 'Row 0' : 'Later'), `${path} gave ${status}.`);
    }
    return { counts, figures: [...worstOf(stalls), ...worstOf(memories)] };
  });
}
