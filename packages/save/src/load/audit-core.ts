import { MAX_TIME } from '@bitplay/codec'
import { coreOf } from '@bitplay/core'
import { is, mustBe, show, type Check, type SavedRows, type SavedWorld } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { EXPORT_NUMBER } from '../exports/numbers.ts'
import type { Image } from '../image.ts'

/** Leaves room to go on counting. */
const MAX_SERIAL = Number.MAX_SAFE_INTEGER / 2

const FRACTION: Check = { expected: 'at least 0 and below 1', test: (n) => typeof n === 'number' && n >= 0 && n < 1 }

/** What is impossible in a save's clock, random state, players and owners, if anything. */
export function auditCore(world: World, image: Image, saved: SavedWorld): string | undefined {
  const { Player, StableId, Controller, Owned } = coreOf(world)
  return (
    auditHead(image) ??
    auditExport(image, saved.rows(Player)) ??
    findBadId(saved.rows(Player), "a player's id") ??
    findRepeat(saved.rows(Player), 'id', 'two players have the id') ??
    findBadId(saved.rows(StableId), 'a stable id') ??
    findRepeat(saved.rows(StableId), 'id', 'two entities have the stable id') ??
    findRepeat(saved.rows(Controller), 'character', 'two controllers have saved entity') ??
    findCircle(saved, image.serials.length, saved.rows(Owned), saved.rows(Controller))
  )
}

function auditHead({ time, carry, lastSerial, random: [c, ...fractions] }: Image): string | undefined {
  const checks: [string, number, Check][] = [
    ['the clock', time, is.between(0, MAX_TIME)],
    ["the clock's remainder", carry, is.between(-0.5, 0.5)],
    ['the last serial number', lastSerial, is.between(0, MAX_SERIAL)],
    ['the random state', c, is.integer(0, 0x200000)],
    ...fractions.map((value): [string, number, Check] => ['the random state', value, FRACTION]),
  ]
  const failed = checks.find(([, value, { test }]) => !test(value))
  return failed && mustBe(failed[0], failed[2].expected, failed[1])
}

function auditExport({ exportNumber }: Image, players: SavedRows): string | undefined {
  if (exportNumber === undefined) return undefined
  if (!EXPORT_NUMBER.test(exportNumber)) return mustBe("an export's number", EXPORT_NUMBER.expected, exportNumber)
  return players.count === 1 ? undefined : `an export has one player, and this has ${players.count}`
}

function findBadId(rows: SavedRows, what: string): string | undefined {
  for (let row = 0; row < rows.count; row++) {
    const id = rows.get(row, 'id')
    if (!is.name.test(id)) return mustBe(what, is.name.expected, id)
  }
  return undefined
}

/** A value, other than 0, that two rows share. */
function findRepeat(rows: SavedRows, field: string, lead: string): string | undefined {
  const seen = new Set<unknown>()
  for (let row = 0; row < rows.count; row++) {
    const value = rows.get(row, field)
    if (seen.has(value) && value !== 0) return `${lead} ${show(value)}`
    seen.add(value)
  }
  return undefined
}

/** A topological sort over owners and controllers. Whatever it cannot reach is in a circle, or above one. */
function findCircle(saved: SavedWorld, count: number, owned: SavedRows, controllers: SavedRows): string | undefined {
  const owners = new Uint32Array(count + 1)
  const controlledBy = new Uint32Array(count + 1)
  for (let row = 0; row < owned.count; row++) owners[owned.owners[row]] = owned.get(row, 'owner') as number
  for (let row = 0; row < controllers.count; row++) {
    const character = controllers.get(row, 'character') as number
    if (character !== 0 && character !== controllers.owners[row]) controlledBy[character] = controllers.owners[row]
  }
  const dependants = new Uint32Array(count + 1)
  for (const above of [owners, controlledBy]) for (const entity of above) dependants[entity]++
  const leaves: number[] = []
  for (let entity = 1; entity <= count; entity++) if (dependants[entity] === 0) leaves.push(entity)
  for (const entity of leaves) {
    for (const above of [owners[entity], controlledBy[entity]])
      if (--dependants[above] === 0 && above !== 0) leaves.push(above)
  }
  const stuck = dependants.findIndex((left, entity) => entity > 0 && left > 0)
  return stuck < 0 ? undefined : `a circle of owners leads to ${saved.describe(stuck)}`
}
