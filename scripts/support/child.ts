import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../../src/lib/paths.ts';

export interface Usage {
  /** Microseconds, user and system. */
  cpu: number;
  /** Bytes. */
  rss: number;
}

/** A server in a process of its own. */
export interface Child {
  url: string;
  process: ChildProcess;
  usage(): Promise<Usage>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a built script, and waits for it to print its address. `log` is an open file for its standard error. */
export async function startChild(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  nodeOptions: string[] = [],
  log: number | 'inherit' = 'inherit',
): Promise<Child> {
  const child = fork(packageFile('dist', script), args, {
    env: { PATH: process.env.PATH, PORT: '0', ...env },
    execArgv: ['--import', pathToFileURL(packageFile('dist/scripts/support/probe.js')).href, ...nodeOptions],
    stdio: ['ignore', 'pipe', log, 'ipc'],
  });
  const exited = once(child, 'exit');
  const printed = await Promise.race([once(child.stdout as NodeJS.ReadableStream, 'data'), exited]);
  const url = /http:\S+/.exec(String(printed))?.[0];
  if (!url) throw new Error(`${script} did not start.`);
  child.stdout?.resume();
  return {
    url,
    process: child,
    async usage() {
      child.send('usage');
      return (await once(child, 'message'))[0];
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}

export function startOurlist(
  dataFolder: string,
  env: NodeJS.ProcessEnv = {},
  nodeOptions: string[] = [],
  log?: number,
): Promise<Child> {
  return startChild('src/cli.js', ['serve'], { OURLIST_DATA: dataFolder, ...env }, nodeOptions, log);
}
