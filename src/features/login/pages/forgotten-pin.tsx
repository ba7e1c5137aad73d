import { ForgotPage, NewPinPage } from '../../../../views/login/pin-pages.tsx';
import { revokeOtherCredentials } from '../../../auth/sign-ins.ts';
import type { ChangeAction } from '../../../engine/action.ts';
import { write } from '../../../engine/change.ts';
import { Refusal } from '../../../engine/refusal.ts';
import type { Pages } from '../../../web/pages.ts';
import { signInAsPerson } from '../../../web/sign-in.ts';
import type { Visit } from '../../../web/visit.ts';
import { type Attached, identitiesOf, SETTINGS_PATH, STEP_MINUTES } from '../identities.ts';
import { refuseAi } from '../steps.ts';

const NEW_PIN_PATH = `${SETTINGS_PATH}/pin`;

/** What this person signed in with, if that was just now and without a PIN. */
function freshIdentity({ ctx, req }: Visit): Attached | undefined {
  const recovery = req.session.signIn?.recovery;
  return recovery && recovery.until > ctx.now
    ? identitiesOf(ctx).find(({ id }) => id === recovery.identityId)
    : undefined;
}

export function forgottenPinPages(pages: Pages): void {
  const { config, registry } = pages.engine;
  const forgotPage = <ForgotPage next={NEW_PIN_PATH} provider={config.oidc?.name} canMail={!!config.mail} />;

  pages.open('get', '/login/forgot', (_req, _res, visitor) => {
    refuseAi(visitor);
    return forgotPage;
  });

  pages.show(NEW_PIN_PATH, (visit) => (freshIdentity(visit) ? <NewPinPage /> : forgotPage), { personOnly: true });

  pages.change(NEW_PIN_PATH, registry.action('set_member_pin') as ChangeAction<unknown>, {
    input(visit, { pin }) {
      if (freshIdentity(visit)) return { pin };
      const message = `A forgotten PIN can be set only within ${STEP_MINUTES} minutes of signing in another way.`;
      throw new Refusal('unauthorized', message, 'Sign in that way again.');
    },
    async next(visit) {
      const { site, req, res, body } = visit;
      const kept = freshIdentity(visit);
      if (body.revoke) {
        await write(visit.ctx, (ctx) => {
          revokeOtherCredentials(ctx);
          if (kept) ctx.store.insert('identities', { ...kept, memberId: ctx.member.id });
        });
      }
      await signInAsPerson(site, req, res, visit.ctx);
      return SETTINGS_PATH;
    },
  });
}
