import { passkeysOf, SIGN_IN_SETTINGS_PATH } from '../../auth/passkeys.ts';
import { revokePasskeysAndRecoveryCode } from '../../auth/sign-ins.ts';
import { write } from '../../engine/changes/change.ts';
import type { Services } from '../../engine/context.ts';
import { repeat, stopAll } from '../../engine/housekeeping.ts';
import { isLoopback } from '../../lib/hosts.ts';
import type { Row } from '../../store/capture.ts';
import type { SiteFeature } from '../../web/part.ts';
import { skipUnmailedFeedback, startFeedbackMail } from './feedback-mail.ts';
import { attach, identitiesOf, revokeIdentities, STEP_TIME } from './identities.ts';
import { dropExpiredLinks } from './magic-links.ts';
import { OidcClient } from './oidc-client.ts';
import { emailAttachPages, emailSignInPages } from './pages/email.tsx';
import { forgottenPinPages } from './pages/forgotten-pin.tsx';
import { offerPages, signInOffer } from './pages/offer.tsx';
import { oidcPages } from './pages/oidc.tsx';
import { passkeyPages } from './pages/passkeys.tsx';
import { roomsPages } from './pages/rooms.tsx';
import { settingsPages } from './pages/settings.tsx';
import { signInPages } from './pages/sign-in.tsx';
import { stepOf } from './sign-in-flow.ts';

function replaceRow(table: string, key: string): (services: Services, row: Row) => void {
  return ({ store }, { id: _id, ...row }) => {
    store.delete(table, { [key]: row[key] ?? null });
    store.insert(table, row);
  };
}

export const login: SiteFeature = {
  name: 'login',
  title: 'Other ways to sign in',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: ['identities', 'mailedLinks', 'passkeys', 'recoveryCodes'],
  actions: [],
  export: (ctx) => ({
    identities: identitiesOf(ctx).map(({ issuer, subject, label }) => ({ issuer, subject, label })),
    passkeys: passkeysOf(ctx, ctx.member.id).map(({ rpId, userAgent }) => ({ host: rpId, addedIn: userAgent })),
  }),
  credentialTables: {
    identities: ['memberId', 'issuer', 'subject'],
    passkeys: ['memberId', 'credentialId'],
    recoveryCodes: ['hash'],
  },
  // Like a PIN, these are held by the person, who would not know that a restore had taken them away.
  carryOver: {
    passkeys: replaceRow('passkeys', 'credentialId'),
    recoveryCodes: replaceRow('recoveryCodes', 'memberId'),
  },
  revokeCredentials(ctx, memberId) {
    revokeIdentities(ctx, memberId);
    revokePasskeysAndRecoveryCode(ctx, memberId);
  },
  afterRestore(services) {
    services.store.run('DELETE FROM mailedLinks');
    skipUnmailedFeedback(services);
  },
  start(services) {
    const { mail, oidc, operatorEmail, url, host } = services.config;
    if ((mail || oidc) && !url && !isLoopback(host))
      services.log.warn('Nobody can sign in by email or OpenID Connect until OURLIST_URL is set.');
    const stops = [repeat(services, STEP_TIME, () => dropExpiredLinks(services))];
    if (mail && operatorEmail) stops.push(startFeedbackMail(services, operatorEmail));
    return stopAll(stops);
  },
  pages(pages) {
    signInPages(pages);
    const { mail, oidc } = pages.engine.config;
    settingsPages(pages);
    passkeyPages(pages);
    offerPages(pages);
    forgottenPinPages(pages);
    if (!mail && !oidc) return;
    roomsPages(pages);
    if (oidc) oidcPages(pages, new OidcClient(pages.engine, oidc));
    if (mail) {
      emailSignInPages(pages);
      emailAttachPages(pages);
    }
  },
  todayOffer: signInOffer,
  settings: () => [
    { label: 'Ways to sign in', href: SIGN_IN_SETTINGS_PATH, icon: 'key', hint: 'For when you forget your PIN' },
  ],
  async onRoomCreated(admin, req) {
    const proven = stepOf(admin, req, 'proven');
    if (proven) await write(admin, (ctx) => attach(ctx, proven.identity));
  },
};
