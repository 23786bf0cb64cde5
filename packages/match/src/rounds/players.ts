import { combatOf, getEffects, isAlive, removeEffects, revive, setHealth } from '@bitplay/combat'
import { getPlayers, isInPlay, setInPlay, write } from '@bitplay/core'
import { guard, handleOf, is, isDestroyed, isInstalled } from '@bitplay/core/plugin'
import { helpUp, isAwaitingRespawn, isDowned, respawn, respawnOf, setLives } from '@bitplay/respawn'
import { spawn } from '@bitplay/spawning'
import type { World } from 'bitecs'
import { getSide } from '../scores/sides.ts'

/** Puts every side's players at starts, whole and with all their lives. Spectators stay as they are. */
export function restartPlayers(world: World): void {
  const players = getPlayers(world).filter((player) => getSide(world, player) !== '' && !isDestroyed(world, player))
  // First, or they would die as their teammates leave play below.
  for (const player of players) if (isDowned(world, player)) helpUp(world, player)
  const living = new Set(players.filter((player) => isInPlay(world, player)))
  // Where the last round left them must not count in the choice of starts. It also ends their holds.
  for (const player of living) setInPlay(world, player, false)
  for (const player of players) guard(world, () => restart(world, player, living.has(player)))
}

function restart(world: World, player: number, wasInPlay: boolean): void {
  if (isInstalled(world, 'respawn')) {
    setLives(world, player, respawnOf(world).settings.lives)
    if (isAwaitingRespawn(world, player)) {
      if (respawn(world, player, { force: true }).ok && isInstalled(world, 'combat')) fillHealth(world, player)
      return
    }
  } else if (isInstalled(world, 'combat') && revive(world, player).ok) wasInPlay = true
  if (wasInPlay) setInPlay(world, player, true)
  if (!isInPlay(world, player)) return
  if (isInstalled(world, 'combat') && isAlive(world, player)) restoreBody(world, player)
  // Without a start it stays where it is.
  if (isInstalled(world, 'spawning')) spawn(world, player)
}

function restoreBody(world: World, player: number): void {
  const { Health } = combatOf(world)
  const body = handleOf(world, Health).holderOf(player)
  for (const { effect } of getEffects(world, body)) removeEffects(world, body, effect)
  fillHealth(world, body)
  if (is.nonNegative.test(Health.maxShield[body])) write(world, body, Health, { shield: Health.maxShield[body] })
}

/** Not by `Health.max`, which follows the end of an effect only once `setHealth` or the action's end has seen to it. */
function fillHealth(world: World, who: number): void {
  setHealth(world, who, Number.MAX_VALUE)
}
