import loadEngine, { type MainModule } from "engine";
import { element, write } from "./dom";
import { Files } from "./files";

/** The sizes of the two files together, which build.sh fills in. */
declare const DOWNLOAD_BYTES: number;

/** Fetches the code and the art, and shows how far it has come. */
export async function download(): Promise<{ engine: MainModule; art: Files }> {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  let received = 0;

  async function fetchCounting(name: string): Promise<Blob> {
    const response = await fetch(name);
    if (!response.ok || !response.body) throw new Error(`${name}: the server answered ${String(response.status)}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next): void {
        received += chunk.length;
        element("progress", HTMLProgressElement).value = received / DOWNLOAD_BYTES;
        write("megabytes", `${megabytes(received)} of ${megabytes(DOWNLOAD_BYTES)} MB`);
        next.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }

  const [code, zip] = await Promise.all([fetchCounting("page.wasm"), fetchCounting("art.zip")]);
  const art = new Files();
  await art.addFile("art.zip", zip);
  return { engine: await loadEngine({ wasmBinary: await code.arrayBuffer() }), art };
}
