import type { Config } from '../../config.ts';
import type { Services } from '../../engine/context.ts';
import { isLoopback } from '../../lib/hosts.ts';

const TIMEOUT_MS = '10000';

interface Mail {
  to: string;
  subject: string;
  text: string;
}

type MailSettings = NonNullable<Config['mail']>;

/** Nodemailer reads its options from the URL. The operator's own override these defaults. */
export function transportUrl(given: string): string {
  const url = new URL(given);
  const defaults = {
    requireTLS: String(!isLoopback(url.hostname)),
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  };
  url.search = String(new URLSearchParams({ ...defaults, ...Object.fromEntries(url.searchParams) }));
  return url.href;
}

export async function sendMail({ config }: Services, mail: Mail): Promise<void> {
  const { url, from } = config.mail as MailSettings;
  const { createTransport } = await import('nodemailer');
  await createTransport(transportUrl(url)).sendMail({
    ...mail,
    from: from ?? `Ourlist <ourlist@${config.url ? new URL(config.url).hostname : 'localhost'}>`,
    headers: { 'Auto-Submitted': 'auto-generated' },
  });
}

export interface MailFailure {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** Leaves out the error's message, which may quote an address. */
export function logMailFailure({ log }: Services, { code, command, responseCode }: MailFailure): void {
  log.error({ code, command, responseCode }, 'Mail could not be sent. Check OURLIST_SMTP_URL and OURLIST_MAIL_FROM.');
}
