import { coreOf, getController, type Component } from '@bitplay/core'
import { follow, handleOf, withRoom } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** The commonest sources of hits, looked up ahead: the characters of players, unless they are attributed to another. */
export class PlayerCharacters {
  /** By character: the tag id of its player's id, or 0. */
  private playerIds = new Int32Array(0)

  constructor(world: World, Attribution: Component) {
    const { Player, Character } = coreOf(world)
    const [player, character, attribution] = [Player, Character, Attribution].map((table: Component) =>
      handleOf(world, table),
    )
    const refresh = (eid: number): void => {
      const holder = player.has(eid) ? eid : getController(world, eid)
      const isListed = character.has(eid) && player.has(holder) && !attribution.has(eid)
      if (isListed) this.playerIds = withRoom(this.playerIds, eid)
      if (eid < this.playerIds.length) this.playerIds[eid] = isListed ? Player.id[holder] : 0
    }
    follow(world, [Player, Attribution], refresh, { partners: true })
    character.list().forEach(refresh)
  }

  /** 0 for any other value. */
  playerIdOf(eid: number): number {
    return (typeof eid === 'number' ? this.playerIds[eid] : undefined) ?? 0
  }
}
