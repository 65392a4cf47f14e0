// usage: node tools/web/serve.js FOLDER [PORT]
// Serves a folder's files to this machine alone.
import * as esbuild from "esbuild";

/** With a `port` of 0 it takes any that is free, and with none the first from 8000. */
export async function serve(folder, port) {
  const context = await esbuild.context({ logLevel: "silent" });
  const server = await context.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${server.port}/`, close: () => context.dispose() };
}

if (process.argv[1] === import.meta.filename) {
  const [folder, port] = process.argv.slice(2);
  try {
    const { url } = await serve(folder, port && Number(port));
    console.log(`The playground is at ${url}, and the three.js example at ${url}three/. Ctrl+C stops the server.`);
  } catch (error) {
    console.error(`The playground cannot be served${port ? ` on port ${port}` : ""}: ${error.message}`);
    process.exit(1);
  }
}
