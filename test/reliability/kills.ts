import { AssertionError } from 'node:assert';
import { randomInt } from 'node:crypto';
import { atOnce } from './client.ts';
import type { Findings } from './findings.ts';
import { Follower } from './follower.ts';
import { Reminders } from './reminders.ts';
import { preload, Scene } from './scene.ts';
import { Stories } from './story.ts';

const WRITERS = 8;

/** Kills the server again and again amid writes, reminders and open streams, and audits everything after each restart. */
export function kills({ rounds }: { rounds: number }): Promise<Findings> {
  // Not every round gets its reminders out, and a room holds only so many chores.
  const reminders = new Reminders(Math.ceil(0.75 * rounds));
  return Scene.run({ env: reminders.env, nodeOptions: preload('clock-probe') }, async (scene) => {
    const person = await scene.signIn();
    await reminders.plan(scene);
    const loggedBefore = scene.changesLogged();
    const stories = await Stories.open(scene, person);
    const follower = new Follower(scene, person);
    const counts = { kills: 0, 'steps acknowledged': 0, 'steps cut off': 0, 'of those, committed': 0 };

    async function advance(writer: number): Promise<number> {
      await stories.of(writer).advance();
      return ++counts['steps acknowledged'];
    }

    async function writeUntilKilled(): Promise<void> {
      const before = counts['steps acknowledged'];
      const killAt = before + randomInt(WRITERS, 8 * WRITERS);
      const remindAt = randomInt(before, killAt) + 1;
      let killed: Promise<void> | undefined;
      function kill(): void {
        killed = scene.server.stop('SIGKILL');
      }
      await atOnce(WRITERS, async (writer) => {
        try {
          while (!killed) {
            const steps = await advance(writer);
            if (steps === remindAt) reminders.prompt(scene);
            if (steps === killAt) setTimeout(kill, randomInt(10));
          }
        } catch (error) {
          if (error instanceof AssertionError || !killed) throw error;
          counts['steps cut off']++;
        }
      });
      await killed;
    }

    await follower.resume();
    for (; counts.kills < rounds; counts.kills++) {
      await writeUntilKilled();
      reminders.moveOn(scene);
      await scene.start();
      scene.checkDatabase();
      counts['of those, committed'] += stories.audit(loggedBefore);
      await follower.audit();
      await follower.resume();
    }
    await atOnce(WRITERS, advance);
    stories.audit(loggedBefore);
    await reminders.finish(scene);
    await follower.catchUp();
    return { counts: { ...counts, 'reminders sent': reminders.sent, ...follower.counts } };
  });
}
