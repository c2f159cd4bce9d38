// How the single file carries a file: gzipped, in base64.

export async function unpack(base64: string, type: string): Promise<Response> {
  const gzipped = await (await fetch(`data:;base64,${base64}`)).blob();
  const bytes = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "content-type": type } });
}
