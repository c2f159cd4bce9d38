// Every documentation tool marks its theme in its own way, but all of them make the text light when it is dark.

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function isLight(colour: string): boolean {
  if (!pixel) return false;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}

/** Keeps `data-theme` on `root` in step with the text around the host. Returns a function that checks at once. */
export function followHostTheme(host: HTMLElement, shadow: ShadowRoot, root: HTMLElement): () => void {
  const match = () => {
    const chosen = host.getAttribute("theme");
    const inherited = isLight(getComputedStyle(host).color) ? "dark" : "light";
    root.dataset.theme = chosen === "light" || chosen === "dark" ? chosen : inherited;
  };
  // It inherits the colour, so its transition ends whenever that has changed, for whatever reason.
  const probe = shadow.appendChild(document.createElement("div"));
  probe.style.transition = "color 1ms";
  probe.addEventListener("transitionend", match);
  return match;
}
