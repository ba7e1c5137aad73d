// The unit E: a stock Express JSON echo, with nothing tuned.
import type { AddressInfo } from 'node:net';
import express from 'express';

const server = express()
  .use(express.json())
  .post('/', (req, res) => void res.json({ ok: true, echo: req.body }))
  .listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
