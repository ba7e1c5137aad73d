import { hash, randomBytes } from 'node:crypto';
import { TestAgent } from '../../support/room.ts';

export const CALLBACK = 'https://app.example/callback';

const form = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

/** An OAuth client, step by step. It reads where it is redirected to and never goes there. */
export class App {
  verifier = randomBytes(32).toString('base64url');

  constructor(server, clientId, redirectUri = CALLBACK) {
    Object.assign(this, { server, clientId, redirectUri });
  }

  static async registration(server, metadata) {
    const body = typeof metadata === 'string' ? metadata : JSON.stringify(metadata);
    const response = await fetch(`${server.url}/oauth/register`, { method: 'POST', body });
    return { status: response.status, ...(await response.json()) };
  }

  static async register(server, metadata = {}, redirectUri = CALLBACK) {
    const registered = await App.registration(server, { client_name: 'Notes', redirect_uris: [CALLBACK], ...metadata });
    return new App(server, registered.client_id, redirectUri);
  }

  authorizePath(parameters = {}) {
    return `/oauth/authorize?${form({
      response_type: 'code',
      client_id: this.clientId,
      redirect_uri: this.redirectUri,
      state: 'st&te',
      code_challenge: hash('sha256', this.verifier, 'base64url'),
      code_challenge_method: 'S256',
      ...parameters,
    })}`;
  }

  /** Answers the consent page that the browser shows. Gives the address that the browser is then sent to. */
  async answer(browser, page, fields, button = '') {
    const { text } = await browser.post(page.path + button, fields);
    const resume = new URL(/content="0;url=([^"]+)"/.exec(text)[1]);
    return (await browser.get(resume.pathname)).headers.get('location');
  }

  async code(member, parameters = {}, choices = {}) {
    const browser = await member.signIn();
    const page = await browser.get(this.authorizePath(parameters));
    const location = await this.answer(browser, page, {
      preset: 'standard',
      features: 'list',
      pin: member.pin,
      ...choices,
    });
    return new URL(location).searchParams.get('code');
  }

  async post(path, fields) {
    const body = form({ client_id: this.clientId, ...fields });
    const response = await fetch(this.server.url + path, { method: 'POST', body });
    return { status: response.status, ...JSON.parse((await response.text()) || '{}') };
  }

  exchange(code, fields = {}) {
    const grant = { grant_type: 'authorization_code', code, code_verifier: this.verifier };
    return this.post('/oauth/token', { ...grant, redirect_uri: this.redirectUri, ...fields });
  }

  refresh({ refresh_token }, fields = {}) {
    return this.post('/oauth/token', { grant_type: 'refresh_token', refresh_token, ...fields });
  }

  async connect(member, parameters = {}, choices = {}) {
    return this.exchange(await this.code(member, parameters, choices));
  }

  agent({ access_token }) {
    return new TestAgent(this.server, access_token);
  }

  /** The HTTP status of a call with these tokens. */
  async status(tokens) {
    return (await this.agent(tokens).post({ action: 'whoami' })).status;
  }
}

export function grantsOf({ server, id }) {
  return server.store.all("SELECT * FROM connections WHERE kind = 'oauth' AND memberId = ?", id);
}
