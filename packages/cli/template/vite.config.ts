import { defineConfig, type PreviewServer, type ViteDevServer } from 'vite'
import { hostGame } from './src/server.ts'

// The game's server shares Vite's port, and restarts when you save the rules or the map.
function host({ httpServer }: ViteDevServer | PreviewServer): void {
  if (httpServer) hostGame(httpServer)
}

export default defineConfig({
  plugins: [{ name: 'game-server', configureServer: host, configurePreviewServer: host }],
  build: { chunkSizeWarningLimit: 2500 }, // Phaser is large
})
