import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll, expect } from 'vitest';

const unquote = (raw) =>
  decodeURIComponent(
    raw
      .replaceAll('=\r\n', '')
      .replaceAll('%', '%25')
      .replace(/=([\dA-F]{2})/g, '%$1'),
  );

/** An SMTP server on loopback. Set `answer` to give an error for a mail, or a promise that holds it up. */
export function useMailbox() {
  const box = {
    mails: [],
    answer: () => undefined,
    async url() {
      if (!smtp.server.listening) await once(smtp.listen(0, '127.0.0.1'), 'listening');
      return `smtp://127.0.0.1:${smtp.server.address().port}`;
    },
    to: (address) => box.mails.filter((mail) => mail.to === address),
    /** Takes the oldest mail to this address, and gives its link. */
    async link(address) {
      await expect.poll(() => box.to(address), { timeout: 20_000 }).not.toEqual([]);
      const [mail] = box.mails.splice(box.mails.indexOf(box.to(address)[0]), 1);
      const url = new URL(/http\S+/.exec(mail.body)[0]);
      return { url, path: url.pathname + url.search, fields: Object.fromEntries(url.searchParams) };
    },
  };
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    async onData(stream, { envelope }, done) {
      const [, head, body] = /^(.*?)\r\n\r\n(.*)$/s.exec(await text(stream));
      const mail = { to: envelope.rcptTo[0].address, head, body: /quoted-printable/.test(head) ? unquote(body) : body };
      const error = await box.answer(mail);
      if (!error) box.mails.push(mail);
      done(error);
    },
  });
  afterAll(() => new Promise((resolve) => smtp.close(resolve)));
  return box;
}

/** Adds an address to a member as they would in Settings. Gives their browser. */
export async function attachAddress(box, member, email) {
  const browser = await member.signIn();
  await browser.post('/settings/sign-in/email', { email, pin: member.pin });
  const { url, fields } = await box.link(email);
  expect((await browser.post(url.pathname, fields)).text).toContain('now signs you in');
  return browser;
}
