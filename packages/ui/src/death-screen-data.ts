import {
  checkRespawn,
  Died,
  getLives,
  getLocalPlayer,
  getRespawnState,
  getRespawnWait,
  getSelectableRespawnPoints,
  getPlayerId,
  getTime,
  isAwaitingRespawn,
  on,
  RequestFailed,
  RespawnStateChanged,
  type Reason,
} from '@bitplay/gameplay'
import { getClientStats } from '@bitplay/net'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { findAttacker, type ShownEntity } from './names.ts'
import { toShown, type ShownRefusal } from './refusals.ts'
import { watchData } from './watch.ts'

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
  /** Who gets the credit; absent for nobody, and for the player itself. Only `watchDeathScreen` can know. */
  readonly killer?: ShownEntity
  /** Whole seconds until it respawns by itself, rounded up; absent if it will not. */
  readonly autoSecondsLeft?: number
  /** Why respawns are held back, if they are. */
  readonly held?: ShownRefusal
  /** True on a client whose link has ended or fallen silent; else absent. */
  readonly linkLost?: boolean
}

/** Vetoes are asked first, so naming a point that cannot exist hears them without a search for a place. */
const NOWHERE = { point: '\0' }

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
  const checked = checkRespawn(world, player, NOWHERE)
  const held = !outOfLives && !checked.ok && checked.reason === 'respawn.held' ? toShown(checked) : undefined
  const linkLost = getClientStats(world)?.connected === false
  const isStuck = outOfLives || linkLost || held !== undefined
  const autoSecondsLeft = isStuck ? Infinity : countAutoSecondsLeft(world, player)
  return {
    open: true,
    secondsLeft,
    outOfLives,
    canRespawn: secondsLeft === 0 && !isStuck,
    points,
    refusal: undefined,
    ...(autoSecondsLeft < Infinity && { autoSecondsLeft }),
    ...(held && { held }),
    ...(linkLost && { linkLost }),
  }
}

/** A respawn that is due, or is being tried again, stays at 1. */
function countAutoSecondsLeft(world: World, player: number): number {
  const { diedAt = 0, autoAt = Infinity } = getRespawnState(world, player) ?? {}
  return autoAt === Infinity ? autoAt : Math.max(1, Math.ceil(roundTime(autoAt - Math.max(diedAt, getTime(world)))))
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
  let refusal: DeathScreenData['refusal']
  let killer: ShownEntity | undefined
  let couldRespawn = true
  const read = (): DeathScreenData => {
    const now = getDeathScreen(world)
    if (!now.open || (now.canRespawn && !couldRespawn)) refusal = undefined
    couldRespawn = now.canRespawn
    return { ...now, refusal, ...(now.open && killer && { killer }) }
  }
  return watchData(world, 'watchDeathScreen', read, onChange, (update) => [
    on(world, Died, (death) => {
      const victim = { entity: death.victim, playerId: death.victimPlayerId }
      if (victim.playerId !== getPlayerId(world, getLocalPlayer(world))) return
      killer = findAttacker(victim, { entity: death.killer, playerId: death.killerPlayerId })
      update()
    }),
    on(world, RespawnStateChanged, ({ player, phase }) => {
      if (player !== getLocalPlayer(world)) return
      refusal = undefined
      if (phase === 'alive') killer = undefined
      update()
    }),
    on(world, RequestFailed, (failure) => {
      if (failure.request !== 'respawn.respawn' || failure.player !== getLocalPlayer(world)) return
      // The wait may have ended since the last step, and that must not take this refusal with it.
      update()
      refusal = toShown(failure)
      update()
    }),
  ])
}
