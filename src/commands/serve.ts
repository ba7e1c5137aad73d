import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { type Config, readConfig } from '../config.ts';
import { setUpPath } from '../features/room/sign-up.ts';
import { httpOrigin, isLoopback, isWildcard } from '../lib/hosts.ts';
import { type RunningServer, startServer } from '../server.ts';

function addresses({ url, host }: Config, port: number): string[] {
  if (url) return [url];
  if (!isWildcard(host)) return [httpOrigin(host, port)];
  const all = Object.values(networkInterfaces()).flatMap((found) => found ?? []);
  return all.filter(({ family }) => family === 'IPv4').map(({ address }) => httpOrigin(address, port));
}

/** Serves until a signal comes, and then runs `cleanUp`. Returns the server and its address. */
export async function serve(config: Config, cleanUp?: () => void): Promise<{ server: RunningServer; address: string }> {
  // On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  // A page's elements all live until it is rendered, so V8 would take them for lasting, and they would fill the old heap.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A log that cannot be written, as on a full disk, must not end the process.
  process.stderr.on('error', () => undefined);
  const server = await startServer(config).catch((error: NodeJS.ErrnoException) => {
    cleanUp?.();
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${config.port} is in use. Set PORT to another.`) : error;
  });
  void Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]).then(async () => {
    await server.stop();
    cleanUp?.();
    process.exit();
  });
  const found = addresses(config, server.port);
  console.log(`Ourlist is running at ${found.join(' and ')}`);
  if (!config.url) {
    if (isLoopback(config.host))
      console.log('Only this machine can reach it. For phones on your network, start it with HOST=0.0.0.0.');
    console.log('For Claude or ChatGPT, put it behind an https tunnel or proxy, and set OURLIST_URL to that address.');
  }
  return { server, address: found.at(-1) as string };
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the server')
    .action(async () => {
      const { server, address } = await serve(readConfig(process.env));
      const path = await setUpPath(server.engine);
      if (path) console.log(`Create the first room with this link, which works once: ${address}${path}`);
    });
}
