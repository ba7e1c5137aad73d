import { resolve } from 'node:path';
import { z } from 'zod';
import { isLoopback } from './lib/hosts.ts';

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });

export const publicAddress = webAddress.refine(
  (url) => /^https?:\/\/[^/?#@]+\/?$/i.test(url),
  'must have no path, like https://ourlist.example.com',
);

const environment = z.object({
  PORT: z.coerce.number('must be a port number').int().min(0).max(65535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  OURLIST_DATA: z.string().default('./data'),
  OURLIST_URL: publicAddress.optional(),
  OURLIST_TRUST_PROXY: z.string().optional(),
  OURLIST_SIGNUP: z.enum(['open', 'closed'], 'must be open or closed').optional(),
  OURLIST_OAUTH_DOCUMENTS: z.enum(['on', 'off'], 'must be on or off').default('on'),
  OURLIST_PLACES_URL: webAddress.optional(),
  OURLIST_LOG: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  OURLIST_OIDC_ISSUER: webAddress.optional(),
  OURLIST_OIDC_CLIENT_ID: z.string().optional(),
  OURLIST_OIDC_CLIENT_SECRET: z.string().optional(),
  OURLIST_OIDC_NAME: z.string().optional(),
  OURLIST_SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp or smtps address' }).optional(),
  OURLIST_MAIL_FROM: z.string().optional(),
  OURLIST_OPERATOR_EMAIL: z.email().optional(),
});

export interface Config {
  port: number;
  host: string;
  dataFolder: string;
  /** The public origin, if there is one. */
  url: string | undefined;
  trustProxy: string | undefined;
  signup: 'open' | 'closed';
  /** Whether apps are told that they may identify themselves by a metadata document. */
  oauthDocuments: boolean;
  placesUrl: string | undefined;
  logLevel: string;
  oidc: { issuer: string; clientId: string; clientSecret: string | undefined; name: string } | undefined;
  mail: { url: string; from: string | undefined } | undefined;
  operatorEmail: string | undefined;
}

export function readConfig(variables: Record<string, string | undefined>): Config {
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map((issue) => `${issue.path.join()}: ${issue.message}`).join('\n'));
  }
  const env = parsed.data;
  const { OURLIST_OIDC_ISSUER: issuer, OURLIST_OIDC_CLIENT_ID: clientId } = env;
  if (!issuer !== !clientId) throw new Error('Set both OURLIST_OIDC_ISSUER and OURLIST_OIDC_CLIENT_ID, or neither.');
  return {
    port: env.PORT,
    host: env.HOST,
    dataFolder: resolve(env.OURLIST_DATA),
    url: env.OURLIST_URL && new URL(env.OURLIST_URL).origin,
    trustProxy: env.OURLIST_TRUST_PROXY,
    signup: env.OURLIST_SIGNUP ?? (isLoopback(env.HOST) && !env.OURLIST_URL ? 'open' : 'closed'),
    oauthDocuments: env.OURLIST_OAUTH_DOCUMENTS === 'on',
    placesUrl: env.OURLIST_PLACES_URL,
    logLevel: env.OURLIST_LOG,
    oidc:
      issuer && clientId
        ? {
            issuer,
            clientId,
            clientSecret: env.OURLIST_OIDC_CLIENT_SECRET,
            name: env.OURLIST_OIDC_NAME ?? new URL(issuer).hostname,
          }
        : undefined,
    mail: env.OURLIST_SMTP_URL ? { url: env.OURLIST_SMTP_URL, from: env.OURLIST_MAIL_FROM } : undefined,
    operatorEmail: env.OURLIST_OPERATOR_EMAIL,
  };
}
