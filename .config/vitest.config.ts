import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  resolve: { tsconfigPaths: true },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'benchmarks/test/**/*.test.ts'],
    globalSetup: 'packages/ui/test/chromium.ts',
    // No package has mutable module state, so test files can share their imports.
    isolate: false,
    // Rapier's builds without `-compat` import their WebAssembly, which takes a bundler.
    server: { deps: { inline: [/@dimforge\/rapier[23]d\//] } },
    testTimeout: 60_000,
  },
})
