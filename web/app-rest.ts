// Links the app's second module to the running first one. src/later.rs asks for it.

export type AppExports = WebAssembly.ModuleImports & { __indirect_function_table: WebAssembly.Table };

let app: { exports: AppExports; restUrl?: string };

export function prepareRest(exports: AppExports, restUrl?: string) {
  app = { exports, restUrl };
}

/** Its name and arguments are those that the `wasm_split` macro imports. */
export async function __wasm_split_load_rest(callback: number, data: number) {
  const report = app.exports.__indirect_function_table.get(callback) as (data: number, loaded: boolean) => void;
  const loaded = await fetch(app.restUrl ?? "")
    .then(async (response) => WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: app.exports }))
    .then(
      () => true,
      () => false,
    );
  report(data, loaded);
}
