import { addPasskey, checkPasskeyLimit, SIGN_IN_SETTINGS_PATH } from '../../../auth/passkeys.ts';
import {
  authenticationOptions,
  registrationOptions,
  verifyAuthentication,
  verifyRegistration,
} from '../../../auth/webauthn.ts';
import { loadPerson } from '../../../engine/access/actor.ts';
import { write } from '../../../engine/changes/change.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { single } from '../../../web/http/body.ts';
import { localPath } from '../../../web/http/origin.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { ceremonyFor } from '../../../web/pages/passkeys.ts';
import { isAiPath } from '../../../web/pages/render.tsx';
import { canBeHuman, identify } from '../../../web/pages/sign-in.ts';
import { refuseAi } from '../sign-in-flow.ts';

const PASSKEYS_PATH = `${SIGN_IN_SETTINGS_PATH}/passkeys`;

export function passkeyPages(pages: Pages): void {
  const { site, engine } = pages;

  pages.open('post', '/login/passkey/options', async (req, res, visitor) => {
    refuseAi(visitor);
    res.json(await authenticationOptions(engine, ceremonyFor(site, req, 'sign in')));
  });

  pages.open('post', '/login/passkey', async (req, res, visitor) => {
    refuseAi(visitor);
    const passkey = await verifyAuthentication(engine, ceremonyFor(site, req, 'sign in'), single(req.body.passkey));
    const person = passkey && loadPerson(engine.store, passkey.memberId);
    if (!person || !canBeHuman(person))
      throw new Refusal('unauthorized', 'That passkey did not sign you in. It may have been removed. Use your PIN.');
    const next = localPath(req.body.next);
    const destination = { next: next && !isAiPath(next) ? next : undefined, personOnly: true };
    await identify(site, req, res, { memberId: person.member.id }, destination);
  });

  // The passkey's response goes into the PIN field of any form, where `Visit.presentPin` checks it.
  pages.post(`${PASSKEYS_PATH}/confirm-options`, async ({ req, res, ctx }) => {
    res.json(await authenticationOptions(ctx, ceremonyFor(site, req, 'confirm'), ctx.member.id));
  });

  // The PIN is asked for here, so that a wrong one leaves no useless passkey on the device.
  pages.post(`${PASSKEYS_PATH}/options`, async (visit) => {
    const ceremony = ceremonyFor(site, visit.req, 'add');
    await visit.confirmPin();
    checkPasskeyLimit(visit.ctx);
    visit.res.json(await registrationOptions(visit.ctx, ceremony));
  });

  pages.post(PASSKEYS_PATH, async (visit) => {
    const { req, body } = visit;
    const passkey = await verifyRegistration(engine, ceremonyFor(site, req, 'add'), single(body.passkey));
    if (!passkey) throw new Refusal('invalid_input', 'The passkey was not added. Try again.');
    await write(visit.ctx, (ctx) => addPasskey(ctx, passkey, req.session.signIn?.device ?? ''));
    await visit.redirect(SIGN_IN_SETTINGS_PATH, 'Added the passkey. It signs you in, and stands in for your PIN.');
  });

  pages.post(`${PASSKEYS_PATH}/:id/remove`, async (visit) => {
    await write(visit.ctx, ({ store, member }) => store.delete('passkeys', { id: visit.id(), memberId: member.id }));
    await visit.redirect(SIGN_IN_SETTINGS_PATH, 'That passkey no longer works. You can delete it from its device.');
  });
}
