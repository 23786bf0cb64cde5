import { engineOf } from '@bitplay/core/engine'
import { isDestroyed } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { getAllEntities, type World } from 'bitecs'
import { diffWorlds, hashWorld } from '../../src/index.ts'
import { ITEM_NAMES, itemsOn } from './books.ts'
import type { Game } from './game.ts'

// Each check returns what is wrong, if anything.

function checkItems({ world, books }: Game): string | undefined {
  const found = Object.fromEntries(ITEM_NAMES.map((item) => [item, 0]))
  // The parts of an entity that a plain `removeEntity` took go only with the next action.
  const staying = getAllEntities(world).filter((eid) => !isDestroyed(world, eid))
  for (const eid of staying) for (const { item, count } of itemsOn(world, eid)) found[item] += count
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

/** No row outlives its entity, and no reference dangles. */
function checkReferences(world: World): string | undefined {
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

/** All that must hold in one world. */
export function checkGame(game: Game): string | undefined {
  const check = game.quick || game.poison ? checkReferences : checkState
  return game.books.faults.at(0) ?? check(game.world) ?? checkItems(game) ?? checkLives(game)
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
export function failure(seed: number, where: string, cause: unknown, quick = false): Error {
  const what = cause instanceof Error ? cause.message : String(cause)
  const command = `npm run soak -- ${quick ? '--quick ' : ''}--seed ${seed}`
  return new Error(`Seed ${seed}, ${where}: ${what}\nReplay it with: ${command}`, { cause })
}
