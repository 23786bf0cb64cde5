import { bool, deadline, defineEvent, entity, f64, tag, text, type Component, type Field } from '@bitplay/core'
import type { World } from 'bitecs'

const DOWNED = {
  /** Who downed it, as `getCredit` gives that. Bleeding out counts as that one's kill. */
  attacker: entity(),
  team: tag(),
  playerId: text(),
  /** Whether it is an interactable only while it is down. */
  isPromptLent: bool(),
}

/** The fields of `DownedState`. */
type DownedFields = typeof DOWNED & {
  /** When it dies, on the world's clock; `Infinity` for never. */
  bleedsOutAt: Field<number, Readonly<Float64Array>>
}

export function downedFields(onBleedOut: (world: World, character: number) => void): DownedFields {
  return { ...DOWNED, bleedsOutAt: deadline(onBleedOut) }
}

/** On a character while it is down. */
export type DownedComponent = Component<DownedFields>

/** A hit that would have killed has downed a character. It comes before that hit's `Damaged`. Clients hear it too. */
export const Downed = defineEvent('respawn.downed', {
  victim: entity(),
  attacker: entity(),
  type: tag(),
  part: tag(),
  victimPlayerId: text(),
  attackerPlayerId: text(),
})

/** A downed character is back on its feet, with `health` points. `helper` is 0 if nobody helped. Clients hear it too. */
export const HelpedUp = defineEvent('respawn.helped-up', { target: entity(), helper: entity(), health: f64() })
