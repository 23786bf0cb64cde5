import { refuse, type Result } from './results.ts'

type Trait = null | boolean | number | string | readonly Trait[] | Traits

/** What sets a stack or an inventory apart, as plain JSON. Traits never change, and are compared by value. */
export type Traits = { readonly [name: string]: Trait | undefined }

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
  /** From 0. */
  readonly slot: number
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

/** `count` items go from the stack `id` into `slot` of the other inventory. */
export interface StackMove {
  /** The `id` of the stack that gives. */
  readonly id: number
  /** From 0. */
  readonly slot: number
  /** At least 1. */
  readonly count: number
}

/** A weight in whole millionths. These add up exactly, where three times 0.1 would exceed 0.3. */
export function weightUnits(weight: number): number {
  return Math.round(weight * 1e6)
}

/** How many items fit into the spare weight. Both are in `weightUnits`. */
export function countWithinWeight(spare: number, each: number): number {
  return each === 0 ? Infinity : Math.max(0, Math.floor(spare / each))
}

/** Whether two traits are equal by value, whatever the order of their keys. */
export function areSameTraits(a: Trait | undefined, b: Trait | undefined): boolean {
  if (a === b) return true
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || Array.isArray(a) !== Array.isArray(b)) return false
  for (const key of Object.keys(a)) if (!areSameTraits(ownTrait(a, key), ownTrait(b, key))) return false
  for (const key of Object.keys(b)) if (ownTrait(b, key) !== undefined && ownTrait(a, key) === undefined) return false
  return true
}

function ownTrait(traits: object, key: string): Trait | undefined {
  return Object.hasOwn(traits, key) ? (traits as Traits)[key] : undefined
}

function spareWeight(maxWeight: number, stacks: readonly Stack[], itemOf: ItemLookup): number {
  let spare = weightUnits(maxWeight)
  for (let i = 0; i < stacks.length; i++) spare -= stacks[i].count * weightUnits(itemOf(stacks[i].item).weight)
  return spare
}

/** Plans a drop into a bag: every stack goes whole into the slot that it has now, or none goes. */
export function planMoveAll(
  stacks: readonly Stack[],
  to: InventoryContents,
  itemOf: ItemLookup,
): Result<{ moves: StackMove[] }, 'inventory.no-room' | 'inventory.too-heavy'> {
  const taken = new Set(to.stacks.map(({ slot }) => slot))
  if (stacks.some(({ slot, item }) => slot >= to.slots || taken.has(slot) || to.accepts?.(slot, item) === false))
    return refuse('inventory.no-room', 'A slot is taken or missing.')
  if (spareWeight(to.maxWeight, to.stacks.concat(stacks), itemOf) < 0)
    return refuse('inventory.too-heavy', 'Too heavy.')
  return { ok: true, moves: stacks.map(({ id, slot, count }) => ({ id, slot, count })) }
}

/**
 * Plans placing what fits, stack by stack and in parts too. Each fills existing stacks of the same item and traits
 * first, then the first free slots. Every action that looks for room asks this.
 */
export function planTakeAll(stacks: readonly Stack[], to: InventoryContents, itemOf: ItemLookup): StackMove[] {
  const moves: StackMove[] = []
  let held = inSlotOrder(to.stacks)
  let spare = spareWeight(to.maxWeight, held, itemOf)
  for (let i = 0; i < stacks.length; i++) {
    const stack = stacks[i]
    const { maxStack, weight } = itemOf(stack.item)
    const each = weightUnits(weight)
    const wanted = Math.min(stack.count, countWithinWeight(spare, each))
    const start = moves.length
    let left = planTopUps(moves, held, stack, wanted, maxStack, to)
    if (left > 0) left = planNewStacks(moves, held, stack, left, maxStack, to)
    spare -= (wanted - left) * each
    if (i + 1 < stacks.length) held = withMoves(held, stack, moves.slice(start))
  }
  return moves
}

function inSlotOrder(stacks: readonly Stack[]): readonly Stack[] {
  for (let i = 1; i < stacks.length; i++) if (stacks[i - 1].slot > stacks[i].slot) return [...stacks].sort(bySlot)
  return stacks
}

function bySlot(a: Stack, b: Stack): number {
  return a.slot - b.slot
}

/** What is held, in slot order, once one stack's moves are made. */
function withMoves(held: readonly Stack[], { id, item, traits }: Stack, moves: readonly StackMove[]): Stack[] {
  const after = held.slice()
  for (const { slot, count } of moves) {
    let at = after.length
    while (at > 0 && after[at - 1].slot >= slot) at--
    if (at === after.length) after.push({ id, item, count, traits, slot })
    else if (after[at].slot === slot) after[at] = { id, item, count: after[at].count + count, traits, slot }
    else after.splice(at, 0, { id, item, count, traits, slot })
  }
  return after
}

/** Returns how many of `wanted` found no place. */
function planTopUps(
  moves: StackMove[],
  held: readonly Stack[],
  { id, item, traits }: Stack,
  wanted: number,
  maxStack: number,
  to: InventoryContents,
): number {
  let left = wanted
  for (let i = 0; i < held.length && left > 0; i++) {
    const there = held[i]
    if (there.item !== item || there.slot >= to.slots) continue
    const count = Math.min(left, maxStack - there.count)
    if (count <= 0 || !areSameTraits(there.traits, traits) || to.accepts?.(there.slot, item) === false) continue
    moves.push({ id, slot: there.slot, count })
    left -= count
  }
  return left
}

/** Returns how many of `wanted` found no place. */
function planNewStacks(
  moves: StackMove[],
  held: readonly Stack[],
  { id, item }: Stack,
  wanted: number,
  maxStack: number,
  to: InventoryContents,
): number {
  let left = wanted
  // `at` is the first held stack that is not before `slot`.
  for (let slot = 0, at = 0; left > 0 && slot < to.slots; slot++) {
    if (at < held.length && held[at].slot === slot) at++
    else if (to.accepts?.(slot, item) !== false) {
      const count = Math.min(left, maxStack)
      moves.push({ id, slot, count })
      left -= count
    }
  }
  return left
}

/**
 * The stacks as sorting leaves them: later ones fill earlier ones of the same item and traits, and all are packed by item
 * id from the first slot on. A slot for which `isFixed` is true keeps what it has. Default: none is.
 */
export function planSort(stacks: readonly Stack[], itemOf: ItemLookup, isFixed?: (slot: number) => boolean): Stack[] {
  const fixed: Stack[] = []
  const groups: Stack[][] = []
  for (const stack of inSlotOrder(stacks)) {
    const group = groups.find(([first]) => first.item === stack.item && areSameTraits(first.traits, stack.traits))
    if (isFixed?.(stack.slot)) fixed.push(stack)
    else if (group) mergeInto(group, stack, itemOf(stack.item).maxStack)
    else groups.push([stack])
  }
  // Not `localeCompare`, which differs between machines.
  groups.sort(([a], [b]) => Number(a.item > b.item) - Number(a.item < b.item))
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
