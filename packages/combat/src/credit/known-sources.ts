import { coreOf, getController, type Component } from '@bitplay/core'
import { follow, handleOf, withRoom } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** In place of a player's id: the credit may go to another entity, or the player may be further up. */
export const NEEDS_TRACING = -1

/** The commonest sources of hits, looked up ahead: those that are their own attacker, such as characters and turrets. */
export class KnownSources {
  /** By entity: what `playerIdOf` answers. */
  private playerIds = new Int32Array(0)

  constructor(world: World, Attribution: Component) {
    const { Player, Character, Controller, Owned } = coreOf(world)
    const handles = [Player, Character, Controller, Owned, Attribution].map((table: Component) =>
      handleOf(world, table),
    )
    const [player, character, controller, owned, attribution] = handles
    const lookUp = (eid: number): number => {
      if (attribution.has(eid)) return NEEDS_TRACING
      if (!character.has(eid)) return owned.has(eid) || controller.has(eid) || player.has(eid) ? NEEDS_TRACING : 0
      const holder = player.has(eid) ? eid : getController(world, eid)
      if (player.has(holder)) return Player.id[holder]
      return owned.has(eid) || owned.has(holder) || (holder !== eid && character.has(holder)) ? NEEDS_TRACING : 0
    }
    const refresh = (eid: number): void => {
      const playerId = lookUp(eid)
      if (playerId !== 0) this.playerIds = withRoom(this.playerIds, eid)
      if (eid < this.playerIds.length) this.playerIds[eid] = playerId
    }
    follow(world, [Player, Owned, Attribution], refresh, { partners: true })
    for (const handle of handles) handle.list().forEach(refresh)
  }

  /** The tag id of the id of an entity's player, 0 for none, or `NEEDS_TRACING`. Takes any value. */
  playerIdOf(eid: number): number {
    return typeof eid === 'number' && eid < this.playerIds.length ? (this.playerIds[eid] ?? 0) : 0
  }
}
