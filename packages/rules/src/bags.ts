import { refuse, type Result } from './results.ts'
import { StackPlanner, weightUnits, type PlannedItem, type StackMove } from './stack-planner.ts'
import { traitsKey, type Traits } from './traits.ts'

/** Items of one kind and with equal traits, in one slot. */
export interface Stack {
  /** Never reused. It stays with the stack wherever that moves, until the stack is used up or merged into another. */
  readonly id: number
  /** The item's id, such as `key.cellar`. */
  readonly item: string
  /** At least 1. */
  readonly count: number
  /** `{}` for none. */
  readonly traits: Traits
  /** From 0. In a grid it is `y * width + x` of its top left cell. */
  readonly slot: number
  /** Only in a grid: whether its width and height are swapped. */
  readonly rotated?: boolean
  /** Only for an item that holds others: the entity with their inventory. */
  readonly contents?: number
}

/** An inventory as plain data. */
export interface InventoryContents {
  /** How many stacks it can hold. */
  readonly slots: number
  /** `Infinity` for no limit. */
  readonly maxWeight: number
  /** What it holds, in any order. */
  readonly stacks: readonly Stack[]
  /** Whether a slot takes an item. Default: each takes all. */
  readonly accepts?: (slot: number, item: string) => boolean
}

/** Tells how many of an item make a full stack, and what one weighs. */
export type ItemLookup = (item: string) => { readonly maxStack: number; readonly weight: number }

function loadOf(stacks: readonly Stack[], itemOf: ItemLookup): number {
  let load = 0
  for (const { item, count } of stacks) load += count * weightUnits(itemOf(item).weight)
  return load
}

/** Plans a drop into a bag: every stack goes whole into the slot that it has now, or none goes. */
export function planMoveAll(
  stacks: readonly Stack[],
  to: InventoryContents,
  itemOf: ItemLookup,
): Result<{ moves: StackMove[] }, 'inventory.no-room' | 'inventory.too-heavy'> {
  const taken = to.stacks.length === 0 ? undefined : new Set(to.stacks.map(({ slot }) => slot))
  if (stacks.some(({ slot, item }) => slot >= to.slots || taken?.has(slot) || to.accepts?.(slot, item) === false))
    return refuse('inventory.no-room', 'A slot is taken or missing.')
  if (loadOf(to.stacks, itemOf) + loadOf(stacks, itemOf) > weightUnits(to.maxWeight))
    return refuse('inventory.too-heavy', 'Too heavy.')
  return { ok: true, moves: stacks.map(({ id, slot, count }) => ({ id, slot, count })) }
}

/**
 * Plans placing what fits, stack by stack and in parts too. Each fills existing stacks of the same item and traits
 * first, then the first free slots. It asks a `StackPlanner`, as every action that looks for room does.
 */
export function planTakeAll(stacks: readonly Stack[], to: InventoryContents, itemOf: ItemLookup): StackMove[] {
  const items = new Map<string, PlannedItem>()
  const describe = (name: string): PlannedItem => {
    const { maxStack, weight } = itemOf(name)
    if (!items.has(name)) items.set(name, { name, id: items.size, maxStack, units: weightUnits(weight) })
    return items.get(name)!
  }
  const planner = new StackPlanner()
  planner.begin(to.slots, to.accepts?.bind(to))
  for (const { id, item, count, traits, slot } of to.stacks) planner.hold(id, describe(item), count, traits, slot)
  planner.limitWeight(weightUnits(to.maxWeight) - loadOf(to.stacks, itemOf))
  for (const { id, item, count, traits } of stacks) planner.place(id, describe(item), count, traits)
  return Array.from({ length: planner.moveCount }, (_, index) => {
    const { id, slot, count } = planner.moveAt(index)
    return { id, slot, count }
  })
}

function inSlotOrder(stacks: readonly Stack[]): readonly Stack[] {
  for (let i = 1; i < stacks.length; i++) if (stacks[i - 1].slot > stacks[i].slot) return [...stacks].sort(bySlot)
  return stacks
}

function bySlot(a: Stack, b: Stack): number {
  return a.slot - b.slot
}

/**
 * The stacks as sorting leaves them: later ones fill earlier ones of the same item and traits, and all are packed by item
 * id from the first slot on. A slot for which `isFixed` is true keeps what it has. Default: none is.
 */
export function planSort(stacks: readonly Stack[], itemOf: ItemLookup, isFixed?: (slot: number) => boolean): Stack[] {
  const fixed: Stack[] = []
  const kinds = new Map<string, Stack[]>()
  for (const stack of inSlotOrder(stacks)) {
    const kind = `${stack.item}\n${traitsKey(stack.traits)}`
    const group = kinds.get(kind)
    if (isFixed?.(stack.slot)) fixed.push(stack)
    else if (group) mergeInto(group, stack, itemOf(stack.item).maxStack)
    else kinds.set(kind, [stack])
  }
  // Not `localeCompare`, which differs between machines.
  const groups = [...kinds.values()].sort((a, b) => Number(a[0].item > b[0].item) - Number(a[0].item < b[0].item))
  let slot = 0
  const packed = groups.flat().map((stack) => {
    while (isFixed?.(slot)) slot++
    return { ...stack, slot: slot++ }
  })
  return fixed.concat(packed).sort(bySlot)
}

function mergeInto(group: Stack[], stack: Stack, maxStack: number): void {
  const last = group.pop()!
  const count = Math.max(0, Math.min(stack.count, maxStack - last.count))
  group.push({ ...last, count: last.count + count })
  if (count < stack.count) group.push({ ...stack, count: stack.count - count })
}
