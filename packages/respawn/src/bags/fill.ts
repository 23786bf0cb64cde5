import { OK, type Result } from '@bitplay/core'
import {
  addInventory,
  copyInventoryLayout,
  getInventory,
  getItemDefinition,
  getStacks,
  itemMatchesTag,
  moveAllStacks,
  moveStack,
  resizeInventory,
  type EquippedItem,
  type Stack,
} from '@bitplay/inventory'
import type { World } from 'bitecs'
import type { BagsState } from './state.ts'

export function isKept({ world, installed }: BagsState, { item }: Pick<Stack, 'item'>): boolean {
  return installed.settings.keepTags.some((tag) => itemMatchesTag(world, item, tag))
}

/** Gives a new entity the dead's inventory and `worn`. A refusal leaves it half done, for a transaction to take back. */
export function fillBag(bags: BagsState, holder: number, bag: number, worn: readonly EquippedItem[]): Result {
  const { world, respawn } = bags
  let dropped: readonly Pick<Stack, 'contents'>[] = []
  if (respawn.optional.inventory!.holderOf(holder) === 0) addInventory(world, bag, { slots: 0 })
  else {
    copyInventoryLayout(world, holder, bag)
    const moved = moveAllStacks(world, holder, bag, (stack) => isKept(bags, stack))
    if (!moved.ok) return moved
    dropped = moved.stacks
  }
  for (const item of worn) {
    makeRoom(world, bag, item)
    const moved = moveStack(world, holder, item.id, bag)
    if (!moved.ok) return moved
  }
  if (bags.installed.settings.keepTags.length > 0)
    for (const each of [...dropped, ...worn]) takeBackKept(bags, each, holder)
  return OK
}

/** The bag has the dead's layout, in which equipment took no room. */
function makeRoom(world: World, bag: number, { item }: EquippedItem): void {
  const { grid, slots, acceptsOnly, ...rest } = getInventory(world, bag)!
  if (acceptsOnly) addInventory(world, bag, { ...rest, slots, maxWeight: Infinity, ...(grid && { grid }) })
  const [width, height] = getItemDefinition(world, item)?.size ?? [1, 1]
  const room = grid ? { grid: [Math.max(grid[0], width), grid[1] + height] as const } : { slots: slots + 1 }
  resizeInventory(world, bag, { ...room, maxWeight: Infinity })
}

/** What the dead keeps comes out of a container that it drops, as far as it has room. */
function takeBackKept(bags: BagsState, { contents }: Pick<Stack, 'contents'>, holder: number): void {
  if (contents === undefined) return
  for (const stack of getStacks(bags.world, contents)) {
    if (isKept(bags, stack)) moveStack(bags.world, contents, stack.id, holder, { partial: true })
    else takeBackKept(bags, stack, holder)
  }
}
