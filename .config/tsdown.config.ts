import { existsSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'tsdown'

const root = new URL('..', import.meta.url)
const manifest = JSON.parse(readFileSync(new URL('package.json', root), 'utf8')) as { exports: Record<string, string> }

/** The root's `exports` decide what is published: `dist/x.js` is built from package `x`, or from a folder `x` of adapters or core. */
const published = Object.values(manifest.exports)
  .filter((target) => target.endsWith('.js'))
  .map((target) => basename(target, '.js'))

function sourceOf(name: string): string {
  const folders = [`${name}/src`, `adapters/src/${name}`, `core/src/${name}`]
  return folders.map((folder) => `packages/${folder}/index.ts`).find((path) => existsSync(new URL(path, root)))!
}

export default defineConfig({
  cwd: fileURLToPath(root),
  // One build for all entries, so that they share one copy of core.
  entry: {
    ...Object.fromEntries(published.map((name) => [name, sourceOf(name)])),
    'bin/bitplay': 'packages/cli/src/main.ts',
  },
  // What `bitplay new` writes.
  copy: [{ from: 'packages/cli/template', to: 'dist' }],
  deps: { neverBundle: [/^node:/] },
  platform: 'neutral',
  target: 'es2022',
  // Without it, the order of an inferred union differs between builds, and so would the API report.
  dts: { compilerOptions: { stableTypeOrdering: true } },
  fixedExtension: false,
  checks: { pluginTimings: false },
  // Shared chunks get a folder, so that the top of `dist` lists the entry points alone.
  outputOptions: { chunkFileNames: 'shared/[name]-[hash].js' },
})
