import { fileURLToPath } from 'node:url'
import { defineConfig } from 'tsdown'

/** The soak runs as one bundle, since tsx names every closure at run time. */
export default defineConfig({
  cwd: fileURLToPath(new URL('..', import.meta.url)),
  entry: 'packages/save/test/simulation/soak.ts',
  outDir: 'packages/save/dist',
  target: 'es2022',
  dts: false,
  checks: { pluginTimings: false },
})
