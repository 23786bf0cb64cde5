// A save records what set-up gave each entity. Where today's set-up gives more, the game has been updated.

import { coreOf, detach, read, setCharacter, setOwner, type Json } from '@bitplay/core'
import { COMPONENTS, type Engine, type SetUpNotes, type StoredTable } from '@bitplay/core/engine'
import { handleOf, type Loaded, type SavedWorld, type SetUpChange } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { controlledBy } from './match.ts'

/** An entity that loads in place, and that the two games have set up differently. */
export interface Update {
  /** Its number in the save. */
  readonly entity: number
  readonly eid: number
  readonly before: SetUpNotes
  readonly now: SetUpNotes
}

/** An entity that play made has no record, nor has any in a save from before there were records: there the save wins. */
export function findUpdates(engine: Engine, saved: SavedWorld, targets: Uint32Array): Update[] {
  const { world, SetUpRecord } = engine
  const [records, store] = [saved.rows(SetUpRecord), engine.tableOf(SetUpRecord)]
  const made = new Set([...engine.setUpEntities].flatMap((eid) => [eid, controlledBy(world, eid)]))
  const texts = new Map<SetUpNotes, string>()
  const textOf = (notes: SetUpNotes): string => texts.get(notes) ?? texts.set(notes, JSON.stringify(notes)).get(notes)!
  return Array.from(records.owners).flatMap((entity, row) => {
    const eid = targets[entity]
    if (!made.has(eid) || !store.hasRows(eid)) return []
    const [before, now] = [records.get(row, 'notes'), SetUpRecord.notes[eid]]
    return textOf(before) === textOf(now) ? [] : [{ entity, eid, before, now }]
  })
}

/** By table: the entities whose rows there stay, since the saving game's set-up did not give them that component. */
export function findGifts(
  tables: Iterable<StoredTable>,
  saved: SavedWorld,
  updates: readonly Update[],
): Map<StoredTable, Set<number>> {
  const gifts = new Map<StoredTable, Set<number>>()
  for (const store of tables) {
    const isNew = ({ entity, eid, before, now }: Update): boolean =>
      now[COMPONENTS]?.includes(store.name) &&
      !before[COMPONENTS]?.includes(store.name) &&
      store.hasRows(eid) &&
      saved.rows(store.table).rowOf(entity) < 0
    const receivers = new Set(updates.filter(isNew).map(({ eid }) => eid))
    if (receivers.size > 0) for (const table of [store, ...store.pools]) gifts.set(table, receivers)
  }
  return gifts
}

export function listChanges<Value>(updates: readonly Update[], key: string): SetUpChange<Value>[] {
  const noted = (notes: SetUpNotes): readonly Json[] => (Object.hasOwn(notes, key) ? notes[key] : [])
  return updates
    .map(({ eid, before, now }) => ({ eid, before: noted(before) as Value[], now: noted(now) as Value[] }))
    .filter(({ before, now }) => now.length > 0 && JSON.stringify(before) !== JSON.stringify(now))
}

/** What stays from set-up gives way where the save has the same player id, another controller, or the reverse ownership. */
export function settleClashes(world: World, { saved, kept, reportAdapted }: Loaded): void {
  const { Player, Controller, Owned } = coreOf(world)
  const report = (name: string): void => reportAdapted('clash', name, `Set-up's ${name} gave way to the save's.`)
  const players = saved.rows(Player)
  const ids = new Set(Array.from(players.owners, (_, row) => players.get(row, 'id')))
  for (const eid of kept(Player)) {
    if (!ids.has(read(world, eid, Player).id)) continue
    detach(world, eid, Player)
    report('core.player')
  }
  const characters = handleOf(world, Controller).column('character')
  for (const eid of kept(Controller)) {
    const character = Controller.character[eid]
    if (characters.referrers(character).length <= 1 && setCharacter(world, eid, character).ok) continue
    setCharacter(world, eid, 0)
    report('core.controller')
  }
  for (const eid of kept(Owned)) {
    if (setOwner(world, eid, Owned.owner[eid]).ok) continue
    setOwner(world, eid, 0)
    report('core.owned')
  }
}
