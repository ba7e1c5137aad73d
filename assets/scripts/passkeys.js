// Signs in, confirms a form and adds a passkey. The browser's response is sent as a field of an ordinary form.

import './webauthn.js';

const { startAuthentication, startRegistration } = globalThis.SimpleWebAuthnBrowser;

const NO_ANSWER = 'No answer from Ourlist. Check your connection, and try again.';
const PROBLEMS = {
  NotAllowedError: 'No passkey was used. Try again, or use your PIN.',
  InvalidStateError: 'This device has your passkey already.',
  TypeError: NO_ANSWER,
  TimeoutError: NO_ANSWER,
};
const TIMEOUT_MS = 20_000;

let isBusy = false;

async function fetchOptions(path, fields = {}) {
  const token = document.querySelector('meta[name=csrf-token]').content;
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'X-CSRF-Token': token },
    body: JSON.stringify(fields),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.redirected) throw new Error('You are signed out. Reload the page, and sign in again.');
  const reply = await response.json().catch(() => Promise.reject(new TypeError()));
  if (!response.ok) throw new Error(reply.error.message);
  return { optionsJSON: reply };
}

/** Runs `work` as if the form had no such field, so that an empty PIN does not hold it back. */
function without(form, name, work) {
  const field = form.elements[name] ?? {};
  field.disabled = true;
  const result = work();
  field.disabled = false;
  return result;
}

/** The value never stands in a password field, where the browser would offer to save it. */
function submitWith(form, name, value) {
  const add = ({ formData }) => formData.set(name, value);
  form.addEventListener('formdata', add);
  without(form, name, () => form.requestSubmit(form.querySelector('button[type=submit]')));
  form.removeEventListener('formdata', add);
}

/** Runs one ceremony at a time, and says beneath the button why it failed. */
async function attempt(button, ceremony) {
  if (isBusy) return;
  isBusy = true;
  button.ariaDisabled = 'true';
  document.getElementById('passkey-problem')?.remove();
  try {
    await ceremony();
  } catch (error) {
    const textContent = PROBLEMS[error.name] ?? error.message;
    const problem = { id: 'passkey-problem', className: 'field-error', role: 'alert', textContent };
    button.after(Object.assign(document.createElement('p'), problem));
  } finally {
    isBusy = false;
    button.ariaDisabled = null;
  }
}

function contentOf(form) {
  const fields = [...new FormData(form)].filter(([name]) => !name.startsWith('_'));
  return JSON.stringify([form.isConnected, form.getAttribute('action'), fields]);
}

async function signIn(form, field) {
  const response = await startAuthentication(await fetchOptions('/login/passkey/options'));
  submitWith(form, field, JSON.stringify(response));
}

async function confirmForm(form, field) {
  if (!without(form, field, () => form.reportValidity())) return;
  const agreedTo = contentOf(form);
  const response = await startAuthentication(await fetchOptions('/settings/sign-in/passkeys/confirm-options'));
  // A live page can put another request to approve in this one's place.
  if (contentOf(form) !== agreedTo) throw new Error('This has changed meanwhile. Read it again, and then confirm.');
  submitWith(form, field, `passkey:${JSON.stringify(response)}`);
}

export function press(button) {
  const { passkey: does, field } = button.dataset;
  return attempt(button, () => (does === 'confirm' ? confirmForm : signIn)(button.form, field));
}

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!form.matches('#passkey-options')) return;
  event.preventDefault();
  const pin = new FormData(form).get('pin');
  // A passkey that stands in for the PIN sends this form while its own ceremony is still ending.
  setTimeout(attempt, 0, event.submitter, async () => {
    const options = await fetchOptions(form.getAttribute('action'), { pin }).finally(() => form.reset());
    const response = await startRegistration(options).catch((error) => {
      throw error.name === 'NotAllowedError' ? new Error('No passkey was added. Try again.') : error;
    });
    submitWith(document.getElementById('passkey-add'), 'passkey', JSON.stringify(response));
  });
});
