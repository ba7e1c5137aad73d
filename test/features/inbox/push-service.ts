import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Agent } from 'node:https';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** A push service on loopback. `answer` decides what it replies. */
export class PushService {
  received = [];
  connections = 0;
  answer = (_req, res) => res.writeHead(201).end();
  #server = createServer(async (req, res) => {
    this.received.push({ path: req.url, headers: req.headers, body: await buffer(req) });
    this.answer(req, res);
  }).on('connection', () => this.connections++);

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.#server.address().port;
    /** Takes every request to this mock, whatever its host, without TLS and without looking up any name. */
    this.agent = Object.assign(new Agent(), { createConnection: () => connect(this.port, '127.0.0.1') });
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** What the device can read of the messages sent to it. */
  messagesFor(device) {
    return this.received
      .filter(({ path }) => device.fields.endpoint.endsWith(path))
      .map(({ body }) => device.open(body));
  }
}

/** A browser's end of a subscription. */
export class PushDevice {
  #keys = createECDH('prime256v1');
  #auth = randomBytes(16);
  fields = {
    endpoint: `https://push.test/${randomBytes(8).toString('hex')}`,
    p256dh: this.#keys.generateKeys('base64url'),
    auth: this.#auth.toString('base64url'),
  };

  /** Decrypts a message of one record, by RFC 8291. */
  open(body) {
    const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));
    const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.#keys.getPublicKey(), sender]);
    const secret = derive(this.#keys.computeSecret(sender), this.#auth, info, 32);
    const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
    const cipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
    cipher.setAuthTag(sealed.subarray(-16));
    const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }
}
