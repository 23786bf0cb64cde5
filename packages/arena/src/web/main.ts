import { getLocalPlayer, step } from '@bitplay/gameplay'
import { readTiled, type Level } from '@bitplay/levels'
import { mountUi } from '@bitplay/ui'
import type { Arena } from '../game/arena.ts'
import { TICK } from '../game/match.ts'
import { parseMode } from '../game/modes.ts'
import { byId, setText } from './dom.ts'
import { createHud } from './hud.ts'
import { Input } from './input.ts'
import { View } from './scene.ts'
import { hostPages, joinPage, joinServer, playAlone } from './sessions.ts'
import { createSpawnOverlay } from './spawn-overlay.ts'

/** The most seconds to catch up with at once, after the page was asleep. */
const MAX_LAG = 1
const MAX_BOTS = 64
const WAITING = 'Waiting for the match…'

function report(message: string): void {
  setText(byId('status'), message)
}

async function loadLevel(): Promise<Level> {
  const response = await fetch(new URL('../../maps/outpost.json', import.meta.url))
  const result = await readTiled(await response.text(), { find: ['flag'] })
  if (!result.ok) throw new Error(result.message)
  return result.level
}

async function openArena(query: URLSearchParams): Promise<Arena> {
  const level = await loadLevel()
  const [server, join, host] = ['server', 'join', 'host'].map((name) => query.get(name))
  if (server !== null) return joinServer(level, server || 'ws://127.0.0.1:2567', report)
  if (join !== null) return joinPage(level, join, report)
  const bots = Number(query.get('bots') ?? 7)
  if (!Number.isInteger(bots) || bots < 0 || bots > MAX_BOTS)
    throw new Error(`bots must be a whole number from 0 to ${MAX_BOTS}.`)
  const arena = playAlone(level, query.get('seed') ?? crypto.randomUUID(), bots, parseMode(query.get('mode') ?? 'tdm'))
  if (host !== null) hostPages(arena, host)
  return arena
}

/** On a timer and not on frames, which stop in a hidden tab while its guests play on. */
function runSteps({ world }: Arena, input: Input): void {
  let steppedTo = performance.now() / 1000
  setInterval(() => {
    const now = performance.now() / 1000
    for (steppedTo = Math.max(steppedTo, now - MAX_LAG); steppedTo + TICK <= now; steppedTo += TICK) {
      input.send()
      step(world, TICK)
    }
    if (byId('status').textContent === WAITING && getLocalPlayer(world) !== 0) report('')
  }, TICK * 1000)
}

function runFrames(draw: (dt: number) => void, last = performance.now()): void {
  requestAnimationFrame((now) => {
    draw(Math.max(0, now - last) / 1000)
    runFrames(draw, now)
  })
}

try {
  report(WAITING)
  const arena = await openArena(new URLSearchParams(location.search))
  const canvas = byId<HTMLCanvasElement>('view')
  const view = new View(arena, canvas)
  const input = new Input(arena.world, view, canvas)
  const [drawHud, drawOverlay] = [createHud(arena), createSpawnOverlay(arena, view)]
  mountUi(arena.world, { preferAvailable: true, onCapture: () => input.release() })
  canvas.focus()
  runSteps(arena, input)
  runFrames((dt) => {
    drawOverlay(dt)
    view.draw(dt)
    drawHud()
  })
  // For the browser's developer tools.
  Object.assign(window, { arena })
} catch (error) {
  report(error instanceof Error ? error.message : String(error))
}
