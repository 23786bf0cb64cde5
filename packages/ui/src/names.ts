import { getItemDefinition } from '@bitplay/gameplay'
import type { World } from 'bitecs'

/** Someone in a kill, for the text `name`. */
export interface ShownEntity {
  /** Its entity at the time. 0 for one that was gone, or hidden from this client. */
  readonly entity: number
  /** `''` for one that is no player. */
  readonly playerId: string
}

/** Who gets the credit for a victim, unless that is nobody or the victim itself. */
export function findAttacker(victim: ShownEntity, attacker: ShownEntity): ShownEntity | undefined {
  const isVictim = attacker.playerId ? attacker.playerId === victim.playerId : attacker.entity === victim.entity
  return isVictim || (attacker.entity === 0 && attacker.playerId === '') ? undefined : attacker
}

/** An item that the game no longer defines has only its id. */
export function nameItem(world: World, item: string): string {
  return getItemDefinition(world, item)?.name ?? item
}

/** A tag's last part as a label: "Main hand" for `slot.main-hand`. */
export function toLabel(tag: string): string {
  const words = tag.slice(tag.lastIndexOf('.') + 1).replaceAll(/[-_]/g, ' ')
  return words.charAt(0).toUpperCase() + words.slice(1)
}
