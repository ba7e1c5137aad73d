import { expect, test } from 'vitest';
import { MINUTE } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { useMailbox } from './mailbox.ts';

const box = useMailbox();
const server = useServer({
  env: async () => ({ OURLIST_SMTP_URL: await box.url(), OURLIST_OPERATOR_EMAIL: 'operator@example.com' }),
});
const mailed = () => box.to('operator@example.com').map(({ body }) => body.trim().split('\r\n').at(-1));
const failure = (responseCode) => Object.assign(new Error('No'), { responseCode });

test('each committed note is mailed once, through a restart, an outage and a rejected note', async () => {
  const agent = await (await server.room()).admin.agent();
  const send = (text, dryRun = false) => agent.call('submit_feedback', { text, category: 'bug', dryRun });

  await send('Only rehearsed', true);
  await send('First');
  await server.runJobs();
  expect(mailed()).toEqual(['First']);
  expect(box.mails[0].body).toContain('From Sam in Home, via AI (Test agent)');

  await server.restart();
  box.answer = () => failure(451);
  expect((await send('Second')).status).toBe('done');
  await server.runJobs();
  expect(server.logs.join()).toContain('Mail could not be sent');

  box.answer = ({ body }) => (body.includes('Spam') ? failure(554) : undefined);
  await send('Spam');
  await send('Third');
  server.advance(5 * MINUTE);
  await server.runJobs();
  expect(mailed()).toEqual(['First', 'Second', 'Third']);
});
