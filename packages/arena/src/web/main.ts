import { step } from '@bitplay/gameplay'
import { readTiled, type Level } from '@bitplay/levels'
import type { Arena } from '../game/arena.ts'
import { TICK } from '../game/match.ts'
import { byId, setText } from './dom.ts'
import { mountScreens } from './hud/screens.ts'
import { drawVitals } from './hud/vitals.ts'
import { Input } from './input.ts'
import { createSpawnOverlay } from './overlay/overlay.ts'
import { openSession } from './sessions/open.ts'
import { createRenderer } from './view/renderer.ts'
import { View } from './view/view.ts'

/** The most seconds to catch up with at once, after the page was asleep. */
const MAX_LAG = 1

function report(message: string): void {
  setText(byId('status'), message)
}

async function loadLevel(): Promise<Level> {
  const response = await fetch(new URL('../../maps/outpost.json', import.meta.url))
  const result = await readTiled(await response.text(), { find: ['flag'] })
  if (!result.ok) throw new Error(result.message)
  return result.level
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
  }, TICK * 1000)
}

function runFrames(draw: (dt: number) => void, last = performance.now()): void {
  requestAnimationFrame((now) => {
    draw(Math.max(0, now - last) / 1000)
    runFrames(draw, now)
  })
}

try {
  report('')
  const query = new URLSearchParams(location.search)
  const canvas = byId<HTMLCanvasElement>('view')
  const renderer = createRenderer(canvas, query.get('quality'))
  const arena = await openSession(await loadLevel(), query)
  const view = new View(arena, renderer)
  const input = new Input(arena.world, view, mountScreens(arena.world), canvas)
  const drawOverlay = createSpawnOverlay(arena, view)
  canvas.focus()
  runSteps(arena, input)
  runFrames((dt) => {
    drawOverlay(dt)
    view.draw(dt)
    drawVitals(arena)
  })
  // For the browser's developer tools.
  Object.assign(window, { arena })
} catch (error) {
  report(error instanceof Error ? error.message : String(error))
}
