import * as play from '@bitplay/gameplay'
import { checkReferences, checkState } from '@bitplay/testing/engine'
import { getAllEntities } from 'bitecs'
import { ITEM_NAMES, itemsOn, listStaying } from './books.ts'
import type { Game } from './game.ts'

// Each check returns what is wrong, if anything.

function checkItems({ world, books }: Game): string | undefined {
  const found = Object.fromEntries(ITEM_NAMES.map((item) => [item, 0]))
  for (const eid of listStaying(world)) for (const { item, count } of itemsOn(world, eid)) found[item] += count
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

/** All that must hold in one world. */
export function checkGame(game: Game): string | undefined {
  const check = game.quick || game.poison ? checkReferences : checkState
  return game.books.faults.at(0) ?? check(game.world) ?? checkItems(game) ?? checkLives(game)
}

/** An error that says how to get it again. */
export function failure(seed: number, where: string, cause: unknown, quick = false): Error {
  const what = cause instanceof Error ? cause.message : String(cause)
  const command = `npm run soak -- ${quick ? '--quick ' : ''}--seed ${seed}`
  return new Error(`Seed ${seed}, ${where}: ${what}\nReplay it with: ${command}`, { cause })
}
