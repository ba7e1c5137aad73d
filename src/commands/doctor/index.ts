import { type Command, InvalidArgumentError } from 'commander';
import { type Config, publicAddress } from '../../config.ts';
import type { Services } from '../../engine/context.ts';
import { httpOrigin, isWildcard } from '../../lib/hosts.ts';
import { probeToken } from '../../surfaces/probe/index.ts';
import { withEngine } from '../shared.ts';
import { printable } from '../terminal.ts';
import { checkAddress, NOT_REACHED } from './address.ts';
import type { Finding } from './finding.ts';
import { checkEvents, checkForwarding, checkOAuth, checkUploads } from './proxy.ts';
import { checkBackup, checkDisk } from './storage.ts';

function readAddress(text: string): string {
  if (publicAddress.safeParse(text).success) return new URL(text).origin;
  throw new InvalidArgumentError('Give it whole and with no path, like https://ourlist.example.com.');
}

/** A service's settings are seldom in the shell, so the running server is asked for its public address. */
async function findAddress({ host, port }: Config, token: string): Promise<string> {
  const { origin } = new URL(httpOrigin(isWildcard(host) ? '127.0.0.1' : host, port));
  return (await checkAddress({ origin, token })).arrival?.url ?? origin;
}

async function runChecks(services: Services, url: string | undefined): Promise<Record<string, Finding>> {
  const token = await probeToken(services, services.clock());
  const target = { origin: url ?? (await findAddress(services.config, token)), token };
  const { address, https, arrival } = await checkAddress(target);
  return {
    address,
    https,
    forwarding: arrival ? checkForwarding(target, arrival) : NOT_REACHED,
    events: arrival ? await checkEvents(target) : NOT_REACHED,
    uploads: arrival ? await checkUploads(target) : NOT_REACHED,
    oauth: arrival ? await checkOAuth(target, arrival) : NOT_REACHED,
    backup: checkBackup(services),
    disk: checkDisk(services),
  };
}

function describe({ name, status, message, fix }: Finding & { name: string }): string {
  const heading = (status === 'fault' ? 'FAULT' : status).padEnd(9) + name.padEnd(12);
  return heading + message + (fix ? `\n${' '.repeat(heading.length)}${fix}` : '');
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .argument('[address]', "the address to check; by default OURLIST_URL, or the running server's", readAddress)
    .description('check the public address, the proxy, backups and disk, and say how to mend each fault')
    .option('--json', 'print JSON')
    .action((address: string | undefined, { json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const url = address ?? engine.config.url;
        const checks = Object.entries(await runChecks(engine, url)).map(([name, finding]) => ({ name, ...finding }));
        const passed = checks.every(({ status }) => status !== 'fault');
        console.log(printable(json ? JSON.stringify({ ok: passed, checks }) : checks.map(describe).join('\n')));
        if (!passed) process.exitCode = 1;
      }),
    );
}
