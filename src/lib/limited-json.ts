/** A response's body as JSON. Rejects as soon as it is longer than `maxBytes`. */
export function limitedJson(response: Response, maxBytes: number): Promise<unknown> {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new Error(`The body is longer than ${maxBytes} bytes.`);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(limit)).json();
}
