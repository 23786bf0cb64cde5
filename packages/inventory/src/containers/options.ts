import { attach, detach } from '@bitplay/core'
import { checkOptions, is, type Checks } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'
import { recordOf, SIZE, SLOTS, storedTraits, TAGS, TRAITS, WEIGHT } from '../checks.ts'
import { EVERY_SLOT } from '../components.ts'
import type { InventoryState } from '../state.ts'
import { setFilters, type SlotFilters } from './filters.ts'

/** The options of `addInventory`, for plain slots. */
export interface InventoryOptions {
  /** How many stacks it holds, up to 65,535. Empty slots take no memory. */
  slots: number
  /** In the unit of the items' weights. Default `Infinity`. */
  maxWeight?: number
  /** By slot, the tags of which an item must answer to one: `{ 0: ['ammo'] }`. Default: every slot takes all. */
  accepts?: Readonly<Record<number, readonly string[]>>
  /** The same for all slots at once, as for a key ring. Default: it takes all. */
  acceptsOnly?: readonly string[]
  /** Your own data about the inventory; a death bag takes it over. Default none. */
  traits?: Traits
}

/** The options of `addInventory`, for a grid. */
export interface GridOptions extends Partial<InventoryOptions> {
  /** Its width and height in cells, each of which is a slot. An item takes as many as its `size` says. */
  grid: readonly [number, number]
}

/** Checked options, as the tables hold them. */
export interface Layout {
  readonly slots: number
  /** Of the grid; 0 for plain slots. */
  readonly width: number
  readonly maxWeight: number
  readonly filters: SlotFilters
  readonly traits: Traits
}

const CHECKS: Checks<Partial<GridOptions>> = {
  slots: SLOTS,
  grid: SIZE,
  maxWeight: is.orInfinity(WEIGHT),
  accepts: recordOf('an object of slot numbers and lists of tags', (key) => /^(0|[1-9]\d*)$/.test(key), TAGS),
  acceptsOnly: TAGS,
  traits: TRAITS,
}
const SLOT_CHECKS = { ...CHECKS, slots: is.required(SLOTS) }

/** Throws, for the set-up function named `call`, unless the options are good. */
export function toLayout(call: string, options: Partial<GridOptions>): Layout {
  checkOptions(call, options, options?.grid === undefined ? SLOT_CHECKS : CHECKS)
  const { grid, maxWeight = Infinity, acceptsOnly } = options
  const slots = grid ? grid[0] * grid[1] : options.slots!
  if (slots !== (options.slots ?? slots))
    throw new Error(`${call}: a grid of ${grid!.join(' by ')} has ${slots} slots, but slots is ${options.slots}`)
  const filters = new Map(Object.entries(options.accepts ?? {}).map(([slot, tags]) => [Number(slot), tags]))
  for (const slot of filters.keys())
    if (slot >= slots) throw new Error(`${call}: accepts names slot ${slot}, but slots is ${slots}`)
  if (acceptsOnly) filters.set(EVERY_SLOT, acceptsOnly)
  return { slots, width: grid?.[0] ?? 0, maxWeight, filters, traits: storedTraits(options.traits) }
}

/** Call it inside a batch. */
export function applyLayout(state: InventoryState, eid: number, layout: Layout): void {
  const { slots, maxWeight, traits } = layout
  attach(state.world, eid, state.Inventory, { slots, maxWeight, traits })
  setWidth(state, eid, layout.width)
  setFilters(state, eid, layout.filters)
}

export function setWidth({ world, Grid, grids, turned }: InventoryState, holder: number, width: number): void {
  if (width > 0) return void attach(world, holder, Grid, { width })
  if (grids.has(holder)) detach(world, holder, Grid)
  while (turned.first(holder) !== 0) turned.remove(turned.first(holder))
}
