// Preloaded into the server with --expose-gc: at a signal, it tells its parent how many bytes outlive a collection.
process.on('SIGUSR2', () => {
  globalThis.gc?.();
  // Buffers are given back a moment after the collection that finds them.
  setTimeout(() => {
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    process.send?.(heapUsed + external);
  }, 100);
});
