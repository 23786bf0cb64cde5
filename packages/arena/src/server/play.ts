// `npm run play`: serves the page, and nothing else. The match runs in the browser or on `npm run serve`.

import { fileURLToPath } from 'node:url'
import { createServer } from 'vite'
import { explain, parseCount, readFlags, UsageError } from '../cli/flags.ts'

const HELP = `Serves the arena as a web page on 127.0.0.1.

Usage: npm run play -- [--port P]

  --port P  0 for any free one; default 5173`

async function play(port: number): Promise<string> {
  const server = await createServer({
    root: fileURLToPath(new URL('../web', import.meta.url)),
    configFile: false,
    logLevel: 'warn',
    resolve: { tsconfigPaths: true },
    // Saving a file must not end a match. Reloading the page brings the change.
    server: { host: '127.0.0.1', port, strictPort: true, hmr: false },
  })
  await server.listen().catch((error: Error) => {
    throw new UsageError(`${error.message}; choose another with --port`)
  })
  const [url] = server.resolvedUrls?.local ?? []
  return `Play the arena at ${url}

  alone, against bots      ${url}?bots=7
  capture the flag         ${url}?mode=ctf
  on npm run serve         ${url}?server=ws://127.0.0.1:2567
  one tab hosting another  ${url}?host  and  ${url}?join`
}

try {
  const { values: flags } = readFlags(process.argv.slice(2), {
    port: { type: 'string', default: '5173' },
    help: { type: 'boolean', short: 'h' },
  })
  console.log(flags.help ? HELP : await play(parseCount('--port', flags.port, 0, 65_535)))
} catch (error) {
  console.error(explain('play', error))
  process.exit(1)
}
