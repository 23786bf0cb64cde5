import { checkValue, is } from '@bitplay/core/plugin'
import {
  addSystem,
  getLives,
  getLocalPlayer,
  getRespawnState,
  getRespawnWait,
  getSelectableRespawnPoints,
  isAwaitingRespawn,
  on,
  RequestFailed,
  RespawnStateChanged,
  type Reason,
} from '@bitplay/gameplay'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'

/** What a death screen shows for the local player. Act on it with `requestRespawn`. */
export interface DeathScreenData {
  /** Whether the local player is dead. */
  readonly open: boolean
  /** Whole seconds until a respawn is allowed, rounded up. */
  readonly secondsLeft: number
  /** Whether no life is left, so that waiting does not help. */
  readonly outOfLives: boolean
  /** Whether the buttons work now. */
  readonly canRespawn: boolean
  /** The points that the player may choose. One without a name has its id as `name`. */
  readonly points: readonly { readonly id: string; readonly name: string }[]
  /** The latest refused request, until the wait or the death ends. Only `watchDeathScreen` can know of one. */
  readonly refusal: { readonly reason: Reason; readonly message: string } | undefined
}

const CLOSED: DeathScreenData = Object.freeze({
  open: false,
  secondsLeft: 0,
  outOfLives: false,
  canRespawn: false,
  points: Object.freeze([]),
  refusal: undefined,
})

/** What the death screen shows now. */
export function getDeathScreen(world: World): DeathScreenData {
  const player = getLocalPlayer(world)
  if (!isAwaitingRespawn(world, player)) return CLOSED
  const outOfLives = getLives(world, player) === 0
  const secondsLeft = outOfLives ? 0 : countSecondsLeft(world, player)
  const points = outOfLives
    ? []
    : getSelectableRespawnPoints(world, player).map(({ id, name }) => ({ id, name: name || id }))
  return {
    open: true,
    secondsLeft,
    outOfLives,
    canRespawn: secondsLeft === 0 && !outOfLives,
    points,
    refusal: undefined,
  }
}

/** A client's clock may be behind the death, and a wait of 3 seconds must not begin at 4. */
function countSecondsLeft(world: World, player: number): number {
  const { diedAt = 0, readyAt = 0 } = getRespawnState(world, player) ?? {}
  return Math.ceil(Math.min(getRespawnWait(world, player), roundTime(readyAt - diedAt)))
}

/**
 * Calls `onChange` now, and with new data whenever that differs: in a `step`, at a death or a return, and when a
 * request is refused. For a screen of your own, in React or on a canvas. Returns the function that stops it.
 */
export function watchDeathScreen(world: World, onChange: (data: DeathScreenData) => void): () => void {
  checkValue('watchDeathScreen', 'onChange', onChange, is.function)
  let refusal: DeathScreenData['refusal']
  let shown: DeathScreenData | undefined
  let isStopped = false
  const update = (): void => {
    // A system that is removed during a step still runs in that step.
    if (isStopped) return
    const now = getDeathScreen(world)
    if (!now.open || (now.canRespawn && shown?.canRespawn === false)) refusal = undefined
    const data = { ...now, refusal }
    if (JSON.stringify(data) === JSON.stringify(shown)) return
    shown = data
    onChange(data)
  }
  update()
  const stops = [
    addSystem(world, update),
    on(world, RespawnStateChanged, ({ player }) => {
      if (player === getLocalPlayer(world)) refusal = undefined
      update()
    }),
    on(world, RequestFailed, ({ player, request, reason, message }) => {
      if (request !== 'respawn.respawn' || player !== getLocalPlayer(world)) return
      // The wait may have ended since the last step, and that must not take this refusal with it.
      update()
      refusal = { reason, message }
      update()
    }),
  ]
  return () => {
    isStopped = true
    for (const stop of stops) stop()
  }
}
