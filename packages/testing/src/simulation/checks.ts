import { engineOf } from '@bitplay/core/engine'
import { getAllEntities, type World } from 'bitecs'

// Each check returns what is wrong, if anything.

/** No row outlives its entity, and no reference dangles. */
export function checkReferences(world: World): string | undefined {
  const { tables, idLimit } = engineOf(world)
  const exists = new Uint8Array(idLimit)
  for (const eid of [0, ...getAllEntities(world)]) exists[eid] = 1
  for (const store of tables) {
    const { has } = store
    const references = store.columns.filter(({ field }) => field.kind === 'entity')
    for (let row = 0; row < has.length; row++) {
      if (has[row] === 0) continue
      if (!exists[store.ownerOf(row)]) return `row ${row} of ${store.name} dangles: its entity is gone`
      for (const column of references) {
        const target = column.get(row) as number
        if (!exists[target]) return `${column.path} dangles in row ${row}: entity ${target} is gone`
      }
    }
  }
  return undefined
}

function checkNumbers(world: World): string | undefined {
  for (const { has, columns } of engineOf(world).tables) {
    for (let row = has.indexOf(1); row >= 0; row = has.indexOf(1, row + 1)) {
      const column = columns.find((one) => Number.isNaN(one.get(row)))
      if (column) return `${column.path} is NaN in row ${row}`
    }
  }
  return undefined
}

/** Nothing dangles, and no number is NaN. */
export function checkState(world: World): string | undefined {
  return checkReferences(world) ?? checkNumbers(world)
}

export function insist(fault: string | undefined): void {
  if (fault !== undefined) throw new Error(fault)
}
