// Preloaded into the server: its clock runs CLOCK_AHEAD_MS ahead, and what it does every few seconds it also does at a signal.
const { now } = Date;
const ahead = Number(process.env.CLOCK_AHEAD_MS);
Date.now = () => now() + ahead;

const every = setInterval;
process.setMaxListeners(0);
Object.assign(globalThis, {
  setInterval(work: () => void, interval: number): NodeJS.Timeout {
    if (interval <= 5000) process.on('SIGUSR2', work);
    return every(work, interval);
  },
});
