import { traitsKey, type Traits } from './traits.ts'

/** `count` items go from the stack `id` into `slot` of the other inventory. */
export interface StackMove {
  /** The `id` of the stack that gives. */
  readonly id: number
  /** From 0. */
  readonly slot: number
  /** At least 1. */
  readonly count: number
}

/** A move as a `StackPlanner` plans it. */
export interface PlannedMove extends StackMove {
  /** The `id` of the held stack that it fills. 0 if the slot was free when the plan began. */
  readonly onto: number
  /** Whether a new stack in a grid has its width and height swapped. */
  readonly rotated: boolean
}

/** A kind of item, as a `StackPlanner` takes it. */
export interface PlannedItem {
  /** What `accepts` is asked about. */
  readonly name: string
  /** A small whole number that no other item in the plan has. */
  readonly id: number
  /** How many make a full stack. */
  readonly maxStack: number
  /** What one weighs, in `weightUnits`. */
  readonly units: number
  /** The cells that it takes in a grid: its width and height. Default: one. */
  readonly size?: readonly [number, number]
}

/** An item's width (`axis` 0) or height (1) in cells, as it lies. */
export function extentOf({ size }: Pick<PlannedItem, 'size'>, axis: 0 | 1, rotated: boolean): number {
  return size === undefined ? 1 : size[rotated ? 1 - axis : axis]
}

/** A weight in whole millionths. These add up exactly, where three times 0.1 would exceed 0.3. */
export function weightUnits(weight: number): number {
  return Math.round(weight * 1e6)
}

/** How many items fit into the spare weight. Both are in `weightUnits`. */
function countWithinWeight(spare: number, each: number): number {
  return each === 0 ? Infinity : Math.max(0, Math.floor(spare / each))
}

/** A slot that holds a stack. Those of one kind that have room form a skew heap, with the first slot on top. */
class Slot {
  index = 0
  onto = 0
  room = 0
  left: Slot | undefined = undefined
  right: Slot | undefined = undefined
}

/** One item with one set of traits. */
class Kind {
  /** The plan to which `first` belongs. */
  plan = 0
  first: Slot | undefined = undefined
}

/**
 * Decides where items go: into stacks of the same item and traits first, then into the first free slots, as far as the
 * weight allows. `planTakeAll` is the same on plain data; use this for stacks that lie in columns.
 * A plan is `begin`, `hold` for each stack that is there, `limitWeight`, then `place` for each that comes. For a grid, also
 * call `useGrid`, and `cover` for each that is there. Its cost is linear in the stacks, or in a grid's cells for each lot.
 * A planner is meant to be reused, one plan at a time, and then allocates nothing.
 */
export class StackPlanner {
  private readonly moves: { -readonly [Key in keyof PlannedMove]: PlannedMove[Key] }[] = []
  private size = 0
  private readonly held: Slot[] = []
  private heldCount = 0
  private plan = 0
  private slots = 0
  /** Of the grid; 0 for plain slots. */
  private width = 0
  private aimedSlot: number | undefined = undefined
  private aimedRotation: boolean | undefined = undefined
  private allows: ((slot: number, rotated: boolean, count: number) => boolean) | undefined = undefined
  private spare = Infinity
  private accepts: ((slot: number, item: string) => boolean) | undefined = undefined
  private closeOthers: (() => void) | undefined = undefined
  /** By slot: the last plan in which it was taken. */
  private readonly takenIn: number[] = []
  /** By taken slot: a later one, with no free slot between them. */
  private readonly skipTo: number[] = []
  /** By item id. */
  private readonly plainKinds: (Kind | undefined)[] = []
  private kindsWithTraits: Map<string, Kind> | undefined = undefined

  /** How many moves the plan has. */
  get moveCount(): number {
    return this.size
  }

  /** One of the plan's moves, from 0. It is valid until the next `begin`. */
  moveAt(index: number): PlannedMove {
    return this.moves[index]
  }

  /**
   * Starts a plan for an empty inventory without a weight limit. `accepts` defaults to every slot taking all.
   * `closeOthers` runs before a free slot is first looked for, which most plans never do: it may put off calls of `close`.
   */
  begin(slots: number, accepts?: (slot: number, item: string) => boolean, closeOthers?: () => void): void {
    this.plan++
    this.size = 0
    this.heldCount = 0
    this.slots = slots
    this.width = 0
    this.aimedSlot = this.aimedRotation = this.allows = undefined
    this.spare = Infinity
    this.accepts = accepts
    this.closeOthers = closeOthers
    this.kindsWithTraits = undefined
  }

  /** Makes the slots the cells of a grid of this width, row after row. 0 leaves them plain. */
  useGrid(width: number): void {
    this.width = width
  }

  /**
   * Call it before `hold`. Lets the next items go only to this slot, and only turned this way. `undefined` leaves
   * either to the planner.
   */
  aim(slot: number | undefined, rotated: boolean | undefined): void {
    this.aimedSlot = slot
    this.aimedRotation = rotated
  }

  /** Gives `allows` the last word on each place that the next items would fit. */
  vet(allows: (slot: number, rotated: boolean, count: number) => boolean): void {
    this.allows = allows
  }

  /** Sets how much more the inventory can carry, in `weightUnits`. */
  limitWeight(spare: number): void {
    this.spare = spare
  }

  /** Marks a slot as taken. It is enough for a stack that nothing in this plan could fill. */
  close(slot: number): void {
    this.takenIn[slot] = this.plan
    this.skipTo[slot] = slot + 1
  }

  /** Marks all slots that an item lies on as taken. What hangs over a grid's right edge takes none. */
  cover(slot: number, item: PlannedItem, rotated: boolean): void {
    const { width } = this
    if (width === 0) return this.close(slot)
    const across = Math.min(extentOf(item, 0, rotated), width - (slot % width))
    const end = slot + extentOf(item, 1, rotated) * width
    for (let left = slot; left < end; left += width) for (let x = 0; x < across; x++) this.close(left + x)
  }

  /** Whether all slots that an item would lie on are there, are free and accept it. */
  fits(slot: number, item: PlannedItem, rotated: boolean): boolean {
    const { width } = this
    if (width === 0) return this.takes(slot, item)
    const across = extentOf(item, 0, rotated)
    if ((slot % width) + across > width) return false
    const end = slot + extentOf(item, 1, rotated) * width
    for (let left = slot; left < end; left += width)
      for (let x = 0; x < across; x++) if (!this.takes(left + x, item)) return false
    return true
  }

  /** Notes a stack that is there, in any order. */
  hold(id: number, item: PlannedItem, count: number, traits: Traits, slot: number): void {
    this.close(slot)
    if (count >= item.maxStack || slot >= this.slots || slot !== (this.aimedSlot ?? slot)) return
    const kind = this.kindOf(item, traits)
    const held = (this.held[this.heldCount++] ??= new Slot())
    held.left = held.right = undefined
    held.index = slot
    held.onto = id
    held.room = item.maxStack - count
    kind.first = merge(kind.first, held)
  }

  /** Plans the moves for what fits of the stack `id`, which later ones then find there. Returns how many fit. */
  place(id: number, item: PlannedItem, count: number, traits: Traits): number {
    const wanted = count * item.units <= this.spare ? count : Math.min(count, countWithinWeight(this.spare, item.units))
    let left = this.topUp(id, item, wanted, traits)
    if (left > 0) left = this.open(id, item, left, traits)
    this.spare -= (wanted - left) * item.units
    return wanted - left
  }

  /** Returns how many of `wanted` found no place. */
  private topUp(id: number, item: PlannedItem, wanted: number, traits: Traits): number {
    const kind = this.kindOf(item, traits)
    let left = wanted
    while (left > 0 && kind.first) {
      const there = kind.first
      const most = Math.min(left, there.room)
      const isBarred =
        this.accepts?.(there.index, item.name) === false || this.allows?.(there.index, false, most) === false
      const count = isBarred ? 0 : most
      if (count > 0) this.addMove(id, there.index, count, there.onto, false)
      left -= count
      there.room -= count
      if (count === 0 || there.room === 0) kind.first = merge(there.left, there.right)
    }
    return left
  }

  /** Returns how many of `wanted` found no place. */
  private open(id: number, item: PlannedItem, wanted: number, traits: Traits): number {
    this.closeOthers?.()
    this.closeOthers = undefined
    const left = this.openTurned(id, item, wanted, traits, this.width > 0 && this.aimedRotation === true)
    const mayTurn = left > 0 && this.width > 0 && this.aimedRotation === undefined
    const differs = mayTurn && extentOf(item, 0, false) !== extentOf(item, 0, true)
    return differs ? this.openTurned(id, item, left, traits, true) : left
  }

  private openTurned(id: number, item: PlannedItem, wanted: number, traits: Traits, rotated: boolean): number {
    const { aimedSlot } = this
    const end = aimedSlot === undefined ? this.slots : aimedSlot + 1
    let left = wanted
    for (let slot = this.nextFree(aimedSlot ?? 0); left > 0 && slot < end; slot = this.nextFree(slot + 1)) {
      const count = Math.min(left, item.maxStack)
      if (!this.fits(slot, item, rotated) || this.allows?.(slot, rotated, count) === false) continue
      this.addMove(id, slot, count, 0, rotated)
      this.hold(0, item, count, traits, slot)
      this.cover(slot, item, rotated)
      left -= count
    }
    return left
  }

  private takes(slot: number, item: PlannedItem): boolean {
    return slot < this.slots && this.takenIn[slot] !== this.plan && this.accepts?.(slot, item.name) !== false
  }

  private addMove(id: number, slot: number, count: number, onto: number, rotated: boolean): void {
    const move = (this.moves[this.size++] ??= { id, slot, count, onto, rotated })
    move.id = id
    move.slot = slot
    move.count = count
    move.onto = onto
    move.rotated = rotated
  }

  private nextFree(from: number): number {
    let slot = from
    while (this.takenIn[slot] === this.plan) slot = this.skipTo[slot]
    if (slot > from) this.skipTo[from] = slot
    return slot
  }

  private kindOf({ id }: PlannedItem, traits: Traits): Kind {
    const key = traitsKey(traits)
    const kind = key === '' ? (this.plainKinds[id] ??= new Kind()) : this.kindWithTraits(id + key)
    if (kind.plan !== this.plan) kind.first = undefined
    kind.plan = this.plan
    return kind
  }

  private kindWithTraits(key: string): Kind {
    const kinds = (this.kindsWithTraits ??= new Map<string, Kind>())
    return kinds.get(key) ?? kinds.set(key, new Kind()).get(key)!
  }
}

/** Joins two heaps. It loops, since recursion could go as deep as there are slots. */
function merge(a: Slot | undefined, b: Slot | undefined): Slot | undefined {
  if (!a || !b) return a ?? b
  const top = a.index < b.index ? a : b
  let other: Slot | undefined = top === a ? b : a
  for (let at = top; other; at = at.left) {
    const rest: Slot | undefined = at.right
    at.right = at.left
    const isRestFirst: boolean = rest !== undefined && rest.index < other.index
    at.left = isRestFirst ? rest! : other
    if (!isRestFirst) other = rest
  }
  return top
}
