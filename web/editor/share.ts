// The text in a share link. Links outlive releases, so a format is never changed, only joined by another.

/** `1.` and then the text as UTF-8, raw DEFLATE and unpadded base64url. */
const FORMAT = "1";
/** Chromium opens no URL over 2 MiB. */
const MAX_ENCODED_LENGTH = 2_000_000;
const MAX_TEXT_BYTES = 16 * 2 ** 20;
const TOO_LARGE = "This text is too large for a link.";

export async function encodeShared(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MAX_TEXT_BYTES) throw new Error(TOO_LARGE);
  const bytes = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_ENCODED_LENGTH) throw new Error(TOO_LARGE);
  return `${FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decodeShared(encoded: string): Promise<string> {
  const [format = "", base64 = ""] = encoded.split(".");
  if (format !== FORMAT && /^\d+$/.test(format)) throw new Error("This link was made by a newer version of Kindex.");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_TEXT_BYTES) throw new Error(TOO_LARGE);
      output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const plain = packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
    return await new Response(plain).text();
  } catch (cause) {
    const damaged = "This link is damaged; it may have been cut short.";
    throw new Error(size > MAX_TEXT_BYTES ? "This link holds more than 16 MB of text." : damaged, { cause });
  }
}
