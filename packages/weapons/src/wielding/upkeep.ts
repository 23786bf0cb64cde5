// Keeps what a body holds in step with its life and its inventory.

import { onDeath } from '@bitplay/combat'
import { tagName, write } from '@bitplay/core'
import { joinSaves, onCloned, onPlayChanged } from '@bitplay/core/plugin'
import { getEquipment, getHolder, getStacks, onInventoryChanged } from '@bitplay/inventory'
import type { World } from 'bitecs'
import type { WeaponsState } from '../state.ts'
import { bodyOf, findHeldWeapon } from './hands.ts'
import { interrupt, takeInHand } from './wield.ts'

export function followWielders(state: WeaponsState): void {
  const { world, Wielding } = state
  onPlayChanged(world, (character, inPlay) => inPlay || interrupt(state, character))
  onDeath(world, (victim) => interrupt(state, victim))
  onInventoryChanged(world, (holder) => {
    const body = bodyOf(world, outermostOf(world, holder))
    if (hasLostWeapon(state, body)) takeInHand(state, body, '', 0)
  })
  onCloned(world, (copy) => findAgain(state, copy))
  joinSaves(world, { afterLoad: ({ list }) => list(Wielding).forEach((body) => findAgain(state, body)) })
}

function outermostOf(world: World, holder: number): number {
  const outer = getHolder(world, holder)
  return outer === 0 ? holder : outermostOf(world, outer)
}

function hasLostWeapon(state: WeaponsState, body: number): boolean {
  return state.wielders.has(body) && state.Wielding.item[body] !== 0 && !findHeldWeapon(state, body)
}

/** A copy's or an import's stacks have new ids, and an update of the game may have taken the weapon away. */
function findAgain(state: WeaponsState, body: number): void {
  if (!hasLostWeapon(state, body)) return
  const { world, Wielding, Trigger, triggers, definitions } = state
  const stack = findItem(world, body, tagName(world, Wielding.item[body]))
  if (stack !== 0 && triggers.has(body) && definitions.has(Wielding.item[body])) write(world, body, Trigger, { stack })
  else takeInHand(state, body, '', 0)
}

/** The id of the first stack of an item that is worn or carried, or else inside those. 0 for none. */
function findItem(world: World, holder: number, item: string): number {
  const stacks = [...getEquipment(world, holder), ...getStacks(world, holder)]
  const inner = (): number[] => stacks.map(({ contents }) => (contents ? findItem(world, contents, item) : 0))
  return stacks.find((stack) => stack.item === item)?.id ?? inner().find(Boolean) ?? 0
}
