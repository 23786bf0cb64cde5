// The server owns the true world. Browsers only send it their controls and requests.
import type { EventEmitter } from 'node:events'
import { removePlayer, step } from 'bitplay'
import { acceptClient } from 'bitplay/net'
import { WebSocketServer, type WebSocket } from 'ws'
import { createGame, join } from './game.ts'

/** Runs a match at `/play` on one of Node's HTTP servers, until that closes. */
export function hostGame(http: EventEmitter): void {
  const world = createGame()
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 4096 })
  let joined = 0

  function admit(socket: WebSocket): void {
    const player = join(world, `Player ${++joined}`)
    const link = acceptClient(world, player, (bytes) => socket.send(bytes), { onClose: () => socket.close() })
    socket.on('message', (bytes: Buffer) => link.receive(bytes))
    socket.on('error', (error) => link.close(error.message))
    socket.on('close', () => removePlayer(world, player))
  }
  http.on('upgrade', (request, socket, head) => {
    if (request.url === '/play') sockets.handleUpgrade(request, socket, head, admit)
  })

  let last = performance.now()
  const timer = setInterval(() => {
    const dt = (performance.now() - last) / 1000
    last += dt * 1000
    step(world, dt)
  }, 1000 / 30)
  http.on('close', () => clearInterval(timer))
}
