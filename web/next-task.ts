// A pause in which the page can paint and answer.

/** A timer would be held back by 4 ms, and by a second in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => {
    port1.close();
  });
}
