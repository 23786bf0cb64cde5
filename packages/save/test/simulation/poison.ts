import { engineOf, type StoredColumn } from '@bitplay/core/engine'
import { isDeclared } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { remove } from './actions/population.ts'
import type { Game } from './game.ts'
import type { Move } from './move.ts'

export const POISONS = [NaN, Infinity, -Infinity]

const isFloat = ({ field }: StoredColumn) => (field.kind === 'f32' || field.kind === 'f64') && !field.local

/** The built-in columns that a user can `edit` into something that is not finite, by name. */
export function listPoisonable({ world, parts }: Game): StoredColumn[] {
  const exposed = new Set(Object.values(parts).flatMap((part: object) => Object.values(part).filter(isDeclared)))
  return engineOf(world)
    .tables.filter(({ table }) => exposed.has(table))
    .flatMap(({ columns }) => columns.filter((column) => isFloat(column) && !column.field.packed))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** Numbers that are not finite, as a game's own sums or its physics leave them, from when they come until they are mended. */
export class Poison {
  /** By column and entity: what was there before. */
  private readonly before = new Map<string, number>()
  private readonly tables = new Set<string>()
  private readonly lost = new Set<number>()

  /** Poisons some positions and some other columns. */
  spill(m: Move): this {
    const columns = listPoisonable(m.game)
    const places = columns.filter(({ store }) => store.table === m.game.parts.core.Transform)
    for (let left = m.int(1, 3); left > 0; left--) {
      const share = m.pick([0.2, 1])
      if (m.game.hostColumns && m.chance(0.3)) this.poisonHost(m, share)
      else this.poisonColumn(m, m.pick(m.chance(0.3) ? places : columns), m.pick(POISONS), share)
    }
    return this
  }

  poisonColumn(m: Move, column: StoredColumn, value: number, share: number): this {
    const { store } = column
    if (column.field.check.test(value)) return this
    this.tables.add(store.name)
    for (const eid of m.all()) {
      const row = store.rowsOf(eid).at(0)
      if (row === undefined || !m.chance(share) || !column.field.check.test(column.get(row))) continue
      this.before.set(keyOf(m, column, eid), column.get(row) as number)
      play.edit(m.world, row, store.table)
      column.values[row] = value
      // Regeneration does not hear of an `edit`, so whether it noticed would depend on when a world was loaded.
      if (store.table === m.game.parts.combat.Health) store.reindex(row)
    }
    return this
  }

  private poisonHost(m: Move, share: number): void {
    const { world, game } = m
    for (const eid of m.all(game.parts.core.Character)) {
      if (!m.chance(share) || !play.getPosition(world, eid)) continue
      this.lost.add(play.getSerial(world, eid))
      game.hostColumns![m.pick(['x', 'y', 'z'] as const)][eid] = m.pick(POISONS)
    }
    play.syncPositions(world)
  }

  /** Puts the old values back. It throws if the poison has got into a table that nobody put it in. */
  mend(m: Move): void {
    for (const eid of m.all()) {
      const isLost = this.lost.has(play.getSerial(m.world, eid)) && !play.getPosition(m.world, eid)
      if (isLost) play.setPosition(m.world, eid, m.place())
      if (!this.mendEntity(m, eid)) remove(m, eid)
    }
    // A maximum does not follow its stat while it is not finite.
    play.refreshStats(m.world)
    // Their deadlines were worked out from the poison.
    if (this.tables.has('locks.door'))
      for (const door of m.all(m.game.parts.locks.Door)) play.setDoorState(m.world, door, {})
  }

  /** False if the old values no longer fit what has happened meanwhile. */
  private mendEntity(m: Move, eid: number): boolean {
    let fits = true
    for (const store of engineOf(m.world).tables) {
      for (const row of store.rowsOf(eid)) {
        const bad = store.columns.filter((column) => isFloat(column) && !column.field.check.test(column.get(row)))
        if (bad.length > 0 && !this.tables.has(store.name)) throw new Error(`the poison has spread to ${bad[0].path}`)
        if (!this.tables.has(store.name)) continue
        play.edit(m.world, row, store.table)
        for (const column of bad) column.set(row, this.before.get(keyOf(m, column, eid)) ?? column.initial)
        store.reindex(row)
        fits &&= store.findRowFault(store.read(row)) === undefined
      }
    }
    return fits
  }
}

function keyOf({ world }: Move, column: StoredColumn, eid: number): string {
  return `${column.path} ${play.getSerial(world, eid)}`
}

/** Poisons a sound game, or mends a poisoned one. */
export function togglePoison(m: Move): void {
  const { game } = m
  if (!game.poison) return void (game.poison = new Poison().spill(m))
  game.poison.mend(m)
  game.poison = undefined
}
