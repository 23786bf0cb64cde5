import {
  checkCanAct,
  checkInventoryAccess,
  getCarriedWeight,
  getCharacter,
  getEquipment,
  getHolder,
  getInventory,
  getItemDefinition,
  getLocalPlayer,
  getStacks,
  has,
  inventoryOf,
  InventoryChanged,
  on,
  read,
  type Stack,
  type Traits,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { nameItem } from '../names.ts'
import { watchData } from '../watch.ts'

/** A stack, as an inventory screen shows it. */
export interface ShownStack {
  /** For requests. With prediction, a new stack's id changes when the server answers. */
  readonly id: number
  /** Its item's id. */
  readonly item: string
  /** Its item's name. */
  readonly name: string
  /** At least 1. */
  readonly count: number
  /** `{}` for none. */
  readonly traits: Traits
  /** Its slot, or its top left cell. For equipment, an index of `slotNames`. */
  readonly slot: number
  /** Its item's width and height when upright. They count only in a grid. */
  readonly size: readonly [number, number]
  /** Whether it lies on its side in a grid. */
  readonly rotated: boolean
  /** The entity with its inventory, if it holds others; else 0. */
  readonly contents: number
}

/** One inventory, or the equipment. */
export interface InventoryPanel {
  /** What the local player wears, what it carries, or what it has open. */
  readonly kind: 'equipment' | 'carried' | 'container'
  /** The entity to name in requests. */
  readonly holder: number
  /** For a pack, its item's name; else `''`. */
  readonly name: string
  /** How many slots or cells it has. */
  readonly slots: number
  /** The names of the equipment's slots; else none. */
  readonly slotNames: readonly string[]
  /** A grid's width and height; `undefined` for plain slots. */
  readonly grid: readonly [number, number] | undefined
  /** Of what it holds. 0 for the equipment. */
  readonly weight: number
  /** `Infinity` for no limit. */
  readonly maxWeight: number
  /** In slot order. */
  readonly stacks: readonly ShownStack[]
}

/**
 * What an inventory screen shows now: the local player's equipment and inventory, and those of the `containers` that it
 * may use. Nothing while it cannot act.
 */
export function getInventoryScreen(world: World, containers: readonly number[] = []): InventoryPanel[] {
  const player = getLocalPlayer(world)
  if (player === 0 || !checkCanAct(world, player).ok) return []
  const own = [player, getCharacter(world, player)]
  const open = [...new Set(containers)].filter(
    (eid) => !own.includes(eid) && checkInventoryAccess(world, player, eid).ok,
  )
  const panels = [readEquipment(world, player), readInventory(world, player, 'carried')]
  return [...panels, ...open.map((eid) => readInventory(world, eid, 'container'))].filter(
    (panel) => panel !== undefined,
  )
}

/**
 * Calls `onChange` now, and whenever the data differs, in a step or at a change of an inventory. `containers` is asked
 * each time. Returns the function that stops it.
 */
export function watchInventoryScreen(
  world: World,
  onChange: (panels: InventoryPanel[]) => void,
  containers: () => readonly number[] = () => [],
): () => void {
  const look = (): InventoryPanel[] => getInventoryScreen(world, containers())
  return watchData(world, 'watchInventoryScreen', look, onChange, (update) => [on(world, InventoryChanged, update)])
}

function readInventory(world: World, holder: number, kind: InventoryPanel['kind']): InventoryPanel | undefined {
  const layout = getInventory(world, holder)
  if (!layout) return undefined
  const { slots, grid, maxWeight } = layout
  const stacks = getStacks(world, holder).map((stack) => showStack(world, stack))
  const weight = getCarriedWeight(world, holder)
  return { kind, holder, name: namePack(world, holder), slots, slotNames: [], grid, weight, maxWeight, stacks }
}

function readEquipment(world: World, holder: number): InventoryPanel | undefined {
  const { Equipment } = inventoryOf(world)
  const wearer = [holder, getCharacter(world, holder)].find((eid) => eid !== 0 && has(world, eid, Equipment))
  if (!wearer) return undefined
  const slotNames = read(world, wearer, Equipment).slots.map(({ name }) => name)
  const stacks = getEquipment(world, holder)
    .map((worn) => showStack(world, { ...worn, count: 1, slot: slotNames.indexOf(worn.slot) }))
    .sort((a, b) => a.slot - b.slot)
  const limits = { slots: slotNames.length, grid: undefined, weight: 0, maxWeight: Infinity }
  return { kind: 'equipment', holder, name: '', slotNames, ...limits, stacks }
}

function showStack(world: World, { id, item, count, traits, slot, rotated = false, contents = 0 }: Stack): ShownStack {
  const size = getItemDefinition(world, item)?.size ?? [1, 1]
  return { id, item, name: nameItem(world, item), count, traits, slot, size, rotated, contents }
}

function namePack(world: World, contents: number): string {
  const holder = getHolder(world, contents)
  if (holder === 0) return ''
  const pack = [...getStacks(world, holder), ...getEquipment(world, holder)].find(
    (stack) => stack.contents === contents,
  )
  return pack ? nameItem(world, pack.item) : ''
}
