// Loaded into the starter's page. It reads the world, and walks by the keys.
import { findPlayer, getDrawPosition, getLocalPlayer, getPlayerId, getPosition, setInput, step } from 'bitplay'
import { getWeaponState } from 'bitplay/weapons'
import map from './assets/map.json'
import { world } from './src/client.ts'
import { Move } from './src/game.ts'

const me = () => getLocalPlayer(world)
const hold = (key, isDown) =>
  dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { keyCode: key.charCodeAt(0) }))

export const name = () => getPlayerId(world, me())
export const gun = () => getWeaponState(world, me())?.item

/** No message can arrive within this call, so a move in it is a prediction. */
export function walksAtOnce() {
  const [before] = getPosition(world, me())
  setInput(world, me(), Move, { x: 1 })
  step(world, 0.05)
  return getPosition(world, me())[0] > before
}

/** Where a player is drawn, in tiles. */
export const tileOf = (id = name()) => getDrawPosition(world, findPlayer(world, id))?.map((at) => at / map.tilewidth)

/** Where a player is drawn, in the page's pixels. */
export function pointOf(id) {
  const [x, y] = tileOf(id)
  const { left, top, width, height } = document.querySelector('canvas').getBoundingClientRect()
  return [left + (x / map.width) * width, top + (y / map.height) * height]
}

/** Steers in every frame, so a slow machine overshoots and comes back. */
export async function walk(...stops) {
  const giveUpAt = performance.now() + 60_000
  for (const [toX, toY] of stops) {
    for (let isThere = false; !isThere; await new Promise(requestAnimationFrame)) {
      const [x, y] = tileOf()
      if (performance.now() > giveUpAt) throw new Error(`Stuck at ${x}, ${y} on the way to ${toX}, ${toY}`)
      const keys = { W: y - toY > 0.5, A: x - toX > 0.5, S: toY - y > 0.5, D: toX - x > 0.5 }
      for (const key in keys) hold(key, keys[key])
      isThere = !Object.values(keys).includes(true)
    }
  }
}
