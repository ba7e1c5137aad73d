export { CookieClient } from '../../scripts/support/cookie-client.ts';
