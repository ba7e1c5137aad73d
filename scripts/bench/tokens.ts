import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { DEMO_PINS } from '../../src/commands/demo-room.ts';
import { startOurlist } from '../support/child.ts';
import { CookieClient } from '../support/cookie-client.ts';
import { printTable, verdict } from '../support/report.ts';
import { fillList } from './fill/list.ts';
import { mcpCall, mcpRequest, send } from './requests.ts';
import { filledRoom, NO_LIMIT, withScratchData } from './rooms.ts';

const ERRANDS: Record<string, [string, object]> = {
  'Add three ideas and plan one': [
    'batch',
    {
      calls: [
        ...['Kayak trip', 'Pottery class', 'Night market'].map((title) => ({
          action: 'create_entry',
          input: { title },
        })),
        { action: 'plan_entry', input: { id: '$1', date: 'tomorrow' } },
      ],
    },
  ],
  "Log a day's habits": [
    'log_habits',
    { date: 'yesterday', entries: [{ habit: 'run' }, { habit: 'meditate' }, { habit: 'reading', done: false }] },
  ],
};

export function tokens(): Promise<void> {
  return withScratchData(async (engine, folder) => {
    const { key, code } = await filledRoom(engine, (ctx) => fillList(ctx, 'small'));
    const server = await startOurlist(folder);
    const mcp = async (request: Parameters<typeof send>[1]) => JSON.parse(await send(server.url, request)).result;
    const rows: (string | number)[][] = [['', 'Measured', 'Target', '']];
    const add = (name: string, measured: number, target: number, unit: string): void => {
      rows.push([name, `${Math.round(measured)} ${unit}`, `${target} ${unit}`, verdict(measured, target)]);
    };

    const pages = await Promise.all(
      [0, 20, 40, 60, 80, 100].map((offset) => mcp(mcpCall(key, 'list_entries', { offset }))),
    );
    add(
      '20 entries listed, the longest of six pages',
      Math.max(...pages.map((page) => countTokens(page.content[0].text))),
      950,
      'tokens',
    );
    const { tools } = await mcp(mcpRequest(key, 'tools/list'));
    add(
      `Mean definition of ${tools.length} tools`,
      Buffer.byteLength(JSON.stringify(tools.map((tool: object) => ({ ...tool, _meta: undefined })))) / tools.length,
      750,
      'bytes',
    );
    const listed = async (query: string): Promise<number> =>
      countTokens(JSON.stringify(await mcp(mcpRequest(key, 'tools/list', {}, query))));
    rows.push(['The full tool list', `${await listed('')} tokens`, '', '']);
    add('The everyday tool list', await listed('?tools=everyday'), 5000, 'tokens');
    add('The compact tool list', await listed('?tools=compact'), 700, 'tokens');

    const ai = await new CookieClient(server.url).signIn(code, DEMO_PINS.Sam, 'ai');
    await engine.store.write(() => engine.store.run('UPDATE connections SET rate = ?', NO_LIMIT));
    const size = async (path: string): Promise<number> => Buffer.byteLength((await ai.get(`/api/ai/do/${path}`)).text);
    const forms = await Promise.all(
      engine.registry.actions.filter((action) => !action.readOnly).map((action) => size(action.name)),
    );
    add('A simple form, set_visited', await size('set_visited'), 3000, 'bytes');
    add('The largest form', Math.max(...forms), 8000, 'bytes');
    add('A result page of 20 entries', await size('list_entries'), 10_000, 'bytes');

    for (const [name, [action, input]] of Object.entries(ERRANDS)) {
      const { structuredContent: reply } = await mcp(mcpCall(key, action, input));
      if (reply.status !== 'done') throw new Error(`${name}: ${JSON.stringify(reply)}`);
      add(name, 1, 1, 'call');
    }
    await server.stop();
    printTable('What the model pays', rows);
  });
}
