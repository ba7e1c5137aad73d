import { CookieClient } from '../../../scripts/support/cookie-client.ts';

export const shownCode = ({ text }) => /\b(?:[A-Z\d]{4}-){4}[A-Z\d]{4}\b/.exec(text)?.[0];

export async function getRecoveryCode(member) {
  return shownCode(await (await member.signIn()).post('/settings/sign-in/recovery-code', { pin: member.pin }));
}

export async function recover(server, recoveryCode, pin, client = new CookieClient(server.url)) {
  await client.get('/login/forgot');
  return client.post('/login/forgot', { recoveryCode, pin });
}
