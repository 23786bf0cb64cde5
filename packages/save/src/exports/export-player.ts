import { coreOf, getPlayerId } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { handleOf, inTransaction, isAuthority, isDestroyed, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { capturePlayer } from '../capture/capture.ts'
import { writeFile } from '../write-file.ts'

/**
 * A player, named by itself or its character, with all that it controls and owns, as bytes for `importPlayer`. The player
 * stays: call `removePlayer` next if it is leaving. Each export of a player has a higher number than the last that this
 * world made or took. It throws for whatever an import would refuse as impossible, and then uses up no number.
 */
export function exportPlayer(world: World, who: number): Uint8Array<ArrayBuffer> {
  const engine = engineOf(world)
  engine.checkNotReset()
  if (inTransaction(world)) throw new Error('exportPlayer: a transaction is running, and might yet be taken back')
  if (!isAuthority(world)) throw new Error('exportPlayer: this world is a client, and knows only part of a player')
  const player = handleOf(world, coreOf(world).Player).holderOf(who)
  if (player === 0) throw new Error(`exportPlayer: entity ${show(who)} is neither a player nor a player's character`)
  if (isDestroyed(world, player)) throw new Error('exportPlayer: the player is being removed; export it first')
  const id = getPlayerId(world, player)
  const number = (engine.exportNumbers.get(id) ?? 0) + 1
  const bytes = writeFile('exportPlayer', engine, capturePlayer(engine, player, number), true)
  engine.exportNumbers.set(id, number)
  return bytes
}
