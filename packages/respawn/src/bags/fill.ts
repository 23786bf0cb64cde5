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

type Size = readonly [width: number, height: number]

const ONE_CELL: Size = [1, 1]
const NO_STACKS = { ok: true, stacks: [] } as const

export function isKept({ world, installed }: BagsState, { item }: Pick<Stack, 'item'>): boolean {
  return installed.settings.keepTags.some((tag) => itemMatchesTag(world, item, tag))
}

/** Gives a new entity the dead's inventory and `worn`. A refusal leaves it half done, for a transaction to take back. */
export function fillBag(bags: BagsState, holder: number, bag: number, worn: readonly EquippedItem[]): Result {
  const { world, respawn } = bags
  const hasInventory = respawn.optional.inventory!.holderOf(holder) !== 0
  if (hasInventory) copyInventoryLayout(world, holder, bag)
  else addInventory(world, bag, { slots: 0 })
  const sizes = worn.map(({ item }) => getItemDefinition(world, item)?.size ?? ONE_CELL)
  if (worn.length > 0) lengthen(world, bag, sizes)
  const dropped = hasInventory ? moveAllStacks(world, holder, bag, (stack) => isKept(bags, stack)) : NO_STACKS
  if (!dropped.ok) return dropped
  if (worn.length > 0) widen(world, bag, sizes)
  for (const item of worn) {
    const moved = moveStack(world, holder, item.id, bag)
    if (!moved.ok) return moved
  }
  if (bags.installed.settings.keepTags.length > 0)
    for (const each of [...dropped.stacks, ...worn]) takeBackKept(bags, each, holder)
  return OK
}

/** The bag has the dead's layout, in which equipment took no room. It grows while empty, when no stack can be in the way. */
function lengthen(world: World, bag: number, sizes: readonly Size[]): void {
  const { acceptsOnly, ...layout } = getInventory(world, bag)!
  const { grid, slots } = layout
  if (acceptsOnly) addInventory(world, bag, layout)
  const rows = sizes.reduce((sum, [, height]) => sum + height, 0)
  const room = grid ? { grid: [grid[0], grid[1] + rows] as const } : { slots: slots + sizes.length }
  resizeInventory(world, bag, { ...room, maxWeight: Infinity })
}

/** Only once the stacks are in, since their slots depend on the width. */
function widen(world: World, bag: number, sizes: readonly Size[]): void {
  const { grid } = getInventory(world, bag)!
  const widest = Math.max(...sizes.map(([width]) => width))
  if (grid && widest > grid[0]) resizeInventory(world, bag, { grid: [widest, grid[1]] })
}

/** What the dead keeps comes out of a container that it drops, as far as it has room. */
function takeBackKept(bags: BagsState, { contents }: Pick<Stack, 'contents'>, holder: number): void {
  if (contents === undefined) return
  for (const stack of getStacks(bags.world, contents)) {
    if (isKept(bags, stack)) moveStack(bags.world, contents, stack.id, holder, { partial: true })
    else takeBackKept(bags, stack, holder)
  }
}
