// The script of the single file, which carries each of the site's files gzipped, in base64.

import { showPage } from "./page";
import { type Site, siteOfPage } from "./site";

async function unpack(holder: HTMLElement): Promise<[path: string, url: string]> {
  const { path = "", type = "" } = holder.dataset;
  const gzipped = await (await fetch(`data:;base64,${holder.textContent}`)).blob();
  holder.remove();
  const bytes = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  return [path, URL.createObjectURL(await new Response(bytes, { headers: { "content-type": type } }).blob())];
}

async function unpackSite(): Promise<Site> {
  const holders = [...document.querySelectorAll<HTMLElement>("script[data-path]")];
  const urls = new Map(await Promise.all(holders.map(unpack)));
  const site = siteOfPage((path) => urls.get(path) ?? path);
  await new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href: site.assets["app.css"], onload, onerror }));
  });
  return site;
}

void showPage(unpackSite);
