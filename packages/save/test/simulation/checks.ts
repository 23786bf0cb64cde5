import { engineOf, type StoredColumn } from '@bitplay/core/engine'
import { checkValue } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { entityExists, getAllEntities, type World } from 'bitecs'
import { diffWorlds, hashWorld } from '../../src/index.ts'
import { ITEM_NAMES, itemsOn } from './books.ts'
import type { Game } from './game.ts'

// Each check returns what is wrong, if anything.

function checkItems({ world, books }: Game): string | undefined {
  const found = Object.fromEntries(ITEM_NAMES.map((item) => [item, 0]))
  for (const eid of getAllEntities(world)) for (const { item, count } of itemsOn(world, eid)) found[item] += count
  const expected = play.readResource(world, books.Ledger)
  const item = ITEM_NAMES.find((name) => found[name] !== expected[name])
  return item && `items are not conserved: there are ${found[item]} of ${item}, and should be ${expected[item]}`
}

function checkLives({ world, books, parts }: Game): string | undefined {
  const eid = getAllEntities(world).find(
    (one) =>
      play.has(world, one, parts.combat.Health) && play.isAlive(world, one) === play.has(world, one, books.Mourned),
  )
  return eid === undefined ? undefined : `the life of entity ${eid} is not what its events said`
}

function checkValue(world: World, column: StoredColumn, row: number): string | undefined {
  const value = column.get(row)
  if (Number.isNaN(value)) return `${column.path} is NaN in row ${row}`
  const dangles = column.field.kind === 'entity' && value !== 0 && !entityExists(world, value as number)
  return dangles ? `${column.path} dangles in row ${row}: entity ${value as number} is gone` : undefined
}

/** No row outlives its entity, no reference dangles and no number is NaN. */
export function checkState(world: World): string | undefined {
  for (const store of engineOf(world).tables) {
    for (let row = store.has.indexOf(1); row >= 0; row = store.has.indexOf(1, row + 1)) {
      if (store.kind !== 'resource' && !entityExists(world, store.ownerOf(row)))
        return `row ${row} of ${store.name} dangles: its entity is gone`
      for (const column of store.columns) {
        const fault = checkValue(world, column, row)
        if (fault) return fault
      }
    }
  }
  const lost = getAllEntities(world).find((eid) => play.getPosition(world, eid)?.some(Number.isNaN))
  return lost === undefined ? undefined : `the position of entity ${lost} is NaN`
}

/** All that must hold in one world. */
export function checkGame(game: Game): string | undefined {
  return game.books.faults.at(0) ?? checkState(game.world) ?? checkItems(game) ?? checkLives(game)
}

export function checkSame(uninterrupted: World, reloaded: World): string | undefined {
  if (hashWorld(uninterrupted) === hashWorld(reloaded)) return undefined
  const where = diffWorlds(uninterrupted, reloaded)?.message ?? 'Only the hashes differ.'
  return `the reloaded world has gone its own way. ${where}`
}

export function insist(fault: string | undefined): void {
  if (fault !== undefined) throw new Error(fault)
}

/** An error that says how to get it again. */
export function failure(seed: number, where: string, cause: unknown): Error {
  const what = cause instanceof Error ? cause.message : String(cause)
  return new Error(`Seed ${seed}, ${where}: ${what}\nReplay it with: npm run soak -- --seed ${seed}`, { cause })
}
