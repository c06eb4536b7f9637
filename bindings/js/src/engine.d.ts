// Emscripten's loader, which build.sh bundles.
declare module "engine" {
  export default function load(options: { locateFile?: () => string }): Promise<unknown>;
}
