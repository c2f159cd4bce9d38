// Keeps the keyboard's place when the control that has the focus goes away.

/** Gives the focus to the nearest focusable element that held the control. A browser would drop it on the body. */
export function keepFocus(root: HTMLElement): () => void {
  /** The control, then the elements around it. */
  let path: HTMLElement[] = [];
  const isGone = (element: HTMLElement) => !element.isConnected || element.closest("[hidden]") !== null;
  const listening = new AbortController();
  const remember = (event: Event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement && root.contains(node)) as HTMLElement[];
  };
  // Chromium also sends this just before it removes the control, so the check waits for that.
  const forget = () => {
    queueMicrotask(() => {
      if (path[0] && !isGone(path[0]) && !path[0].matches(":focus-within")) path = [];
    });
  };
  const restore = () => {
    if (!path[0] || !isGone(path[0])) return;
    const holder = path.find((element) => !isGone(element) && element.hasAttribute("tabindex"));
    const isLost = document.activeElement === document.body || path[0].matches(":focus-within");
    path = [];
    if (isLost) (holder ?? root.querySelector("main"))?.focus({ preventScroll: true });
  };
  root.addEventListener("focusin", remember, listening);
  root.addEventListener("focusout", forget, listening);
  const observer = new MutationObserver(restore);
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    listening.abort();
    observer.disconnect();
  };
}
