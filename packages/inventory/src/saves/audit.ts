import type { Declared, SavedRows, SavedWorld } from '@bitplay/core/plugin'
import { EVERY_SLOT, type STACK } from '../components.ts'
import { MAX_DEPTH } from '../nesting/limits.ts'
import type { InventoryState } from '../state.ts'

/** Leaves room to go on counting. */
const MAX_STACK_ID = Number.MAX_SAFE_INTEGER / 2

/**
 * What is impossible in a save's items, if anything. It also reports the items that the game does not define.
 * Weights and the sizes of stacks are not checked, since an update may have changed their limits.
 */
export function auditItems(state: InventoryState, saved: SavedWorld): string | undefined {
  const { Stacks, Filters, Equipped, Pickup } = state
  for (const table of [Stacks, Equipped, Pickup]) reportUnknownItems(state, saved, table)
  return (
    auditIds(state, saved) ??
    findSharedSlot(saved, Stacks, 'inventory.stacks') ??
    findSharedSlot(saved, Filters, 'inventory.filters') ??
    findSharedSlot(saved, Equipped, 'inventory.equipped') ??
    findOutlyingSlot(state, saved, Stacks, 'inventory.stacks') ??
    findOutlyingSlot(state, saved, Filters, 'inventory.filters') ??
    auditEquipment(state, saved) ??
    findSharedSlot(saved, state.Turned, 'inventory.turned') ??
    auditNesting(state, saved)
  )
}

function reportUnknownItems({ items }: InventoryState, saved: SavedWorld, table: Declared): void {
  const rows: SavedRows = saved.rows(table)
  for (let row = 0; row < rows.count; row++) {
    const item = rows.get(row, 'item') as string
    if (!items.find(items.successorOf(item) ?? item)) saved.reportUnknown('item', item)
  }
}

function auditIds({ StackIds, Stacks, Equipped }: InventoryState, saved: SavedWorld): string | undefined {
  const counter = saved.rows(StackIds)
  const last = counter.count === 0 ? 0 : counter.get(0, 'last')
  if (!Number.isInteger(last) || last > MAX_STACK_ID) return `the last stack id is ${last}`
  const ids: number[] = []
  for (const pool of [Stacks, Equipped]) {
    const rows = saved.rows<Pick<typeof STACK, 'id'>>(pool)
    for (let row = 0; row < rows.count; row++) {
      const id = rows.get(row, 'id')
      // An export has no counter, and gets new ids.
      if (!Number.isInteger(id) || (id > last && !saved.isExport))
        return `${saved.describe(rows.owners[row])} has stack id ${id}, which was never given out`
      ids.push(id)
    }
  }
  const repeated = new Float64Array(ids).sort().find((id, i, sorted) => i > 0 && id === sorted[i - 1])
  return repeated === undefined ? undefined : `two stacks have the id ${repeated}`
}

function findSharedSlot(saved: SavedWorld, pool: Declared, name: string): string | undefined {
  const rows = saved.rows(pool)
  const lastHolders = new Map<unknown, number>()
  for (let row = 0; row < rows.count; row++) {
    const slot = rows.get(row, 'slot') as number | string
    if (lastHolders.get(slot) === rows.owners[row])
      return `${saved.describe(rows.owners[row])} has slot ${slot} twice in ${name}`
    lastHolders.set(slot, rows.owners[row])
  }
  return undefined
}

function findOutlyingSlot(state: InventoryState, saved: SavedWorld, pool: Declared, name: string): string | undefined {
  const [rows, inventories] = [saved.rows(pool), saved.rows(state.Inventory)]
  for (let row = 0, slots = 0; row < rows.count; row++) {
    const slot = rows.get(row, 'slot') as number
    if (row === 0 || rows.owners[row] !== rows.owners[row - 1])
      slots = inventories.get(inventories.rowOf(rows.owners[row]), 'slots')
    if (slot >= slots && !(pool === state.Filters && slot === EVERY_SLOT))
      return `${saved.describe(rows.owners[row])} has ${slots} slots, but ${name} names slot ${slot}`
  }
  return undefined
}

function auditEquipment({ Equipment, Equipped }: InventoryState, saved: SavedWorld): string | undefined {
  const [worn, wearers] = [saved.rows(Equipped), saved.rows(Equipment)]
  for (let row = 0; row < worn.count; row++) {
    const wearer = worn.owners[row]
    const slot = worn.get(row, 'slot')
    if (!wearers.get(wearers.rowOf(wearer), 'slots').some(({ name }) => name === slot))
      return `${saved.describe(wearer)} has an item equipped in "${slot}", which is not one of its slots`
  }
  return undefined
}

/** A circle is endlessly deep. */
function auditNesting({ nesting }: InventoryState, saved: SavedWorld): string | undefined {
  const containers = saved.rows(nesting.Contents)
  const items = new Set<string>()
  for (let row = 0; row < containers.count; row++) {
    const [holder, stack] = [containers.get(row, 'holder'), containers.get(row, 'stack')]
    if (holder !== 0 && items.has(`${holder} ${stack}`))
      return `an item of ${saved.describe(holder)} has two inventories`
    items.add(`${holder} ${stack}`)
    for (let at = row, depth = 1; at >= 0; at = containers.rowOf(containers.get(at, 'holder')))
      if (depth++ > MAX_DEPTH)
        return `${saved.describe(containers.owners[row])} lies more than ${MAX_DEPTH} containers deep`
  }
  return undefined
}
