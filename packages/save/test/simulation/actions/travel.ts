import { engineOf } from '@bitplay/core/engine'
import * as play from '@bitplay/gameplay'
import { exportPlayer, importPlayer } from '../../../src/index.ts'
import { createGame } from '../game.ts'
import type { Move } from '../move.ts'

/** Takes an export through a world with other settings and another clock. */
function goAbroad(m: Move, bytes: Uint8Array): Uint8Array {
  const { world } = createGame(m.int(0, 100))
  play.step(world, m.pick([0, m.real(0, 1000)]))
  const arrived = importPlayer(world, bytes)
  if (!arrived.ok) throw new Error(`the export was refused abroad. ${arrived.message}`)
  return exportPlayer(world, arrived.player)
}

/** Moves a player out and back. The books are not told, so an item that is lost or doubled on the way shows. */
export function travel(m: Move): play.Result | undefined {
  const { world, game } = m
  const player = m.pick(play.getPlayers(world))
  // Inside a batch the player would not be gone before it came back.
  if (!player || game.poison || engineOf(world).isBusy) return undefined
  // It costs as much as a hundred other moves.
  if (game.quick && m.chance(0.9)) return undefined
  const bytes = exportPlayer(world, player)
  play.removePlayer(world, player)
  const back = m.chance(game.quick ? 0.02 : 0.5)
    ? importPlayer(world, goAbroad(m, bytes))
    : importPlayer(world, bytes, { reclaim: true })
  if (!back.ok) throw new Error(`the player could not come back. ${back.message}`)
  if (importPlayer(world, bytes).ok) throw new Error('an export was taken twice')
  return back
}
