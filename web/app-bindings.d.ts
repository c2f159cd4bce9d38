// What wasm-bindgen generates for the app.
declare module "app-bindings" {
  export default function init(options: { module_or_path: string }): Promise<unknown>;
  export function mount_page(siteJson: string, element: HTMLElement): void;
}
