// How the single file carries a file: gzipped, in base64.

export async function unpack(base64: string, type: string): Promise<Response> {
  // Not by way of a Blob, which a WebKit worker cannot read under file://.
  const { body } = await fetch(`data:;base64,${base64}`);
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "content-type": type } });
}
