// Loaded into the starter's page. It reads the world, and walks by the keys.
import { findPlayer, getDrawPosition, getLocalPlayer, getPlayerId, getPosition, setInput, step } from 'bitplay'
import { getWeaponState, requestStopFiring } from 'bitplay/weapons'
import map from './assets/map.json'
import { world } from './src/client.ts'
import { Move } from './src/game.ts'

const me = () => getLocalPlayer(world)
const hold = (key, isDown) => dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code: `Key${key}` }))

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

export async function walk(...stops) {
  const giveUpAt = performance.now() + 60_000
  for (const stop of stops) {
    // A server that stalls drops input, so a stop counts only once the server has answered from there.
    do {
      while (steer(stop)) {
        if (performance.now() > giveUpAt) throw new Error(`Stuck at ${tileOf().join()} on the way to ${stop}`)
        await new Promise(requestAnimationFrame)
      }
      await requestStopFiring(world, me())
    } while (steer(stop))
  }
}

/** Holds the keys that lead to a tile, and says whether there are any. */
function steer([toX, toY]) {
  const [x, y] = getPosition(world, me()).map((at) => at / map.tilewidth)
  const keys = { W: y - toY > 0.5, A: x - toX > 0.5, S: toY - y > 0.5, D: toX - x > 0.5 }
  for (const key in keys) hold(key, keys[key])
  return Object.values(keys).includes(true)
}
