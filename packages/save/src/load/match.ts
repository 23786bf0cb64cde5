import { coreOf, findByStableId, findPlayer, getController } from '@bitplay/core'
import type { StoredTable } from '@bitplay/core/engine'
import { getPartner, isDestroyed, type SavedWorld } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** By entity number: the entity with the same stable id, the same player, or that player's character. 0 for none. */
export function matchEntities(world: World, saved: SavedWorld, count: number): Uint32Array {
  const { StableId, Player, Controller } = coreOf(world)
  const targets = new Uint32Array(count + 1)
  const taken = new Set<number>()
  const pair = (entity: number, eid: number): void => {
    if (entity === 0 || eid === 0 || targets[entity] !== 0 || taken.has(eid) || isDestroyed(world, eid)) return
    targets[entity] = eid
    taken.add(eid)
  }

  const named = saved.rows(StableId)
  for (let row = 0; row < named.count; row++) pair(named.owners[row], findByStableId(world, named.get(row, 'id')))

  const players = saved.rows(Player)
  const controllers = saved.rows(Controller)
  for (let row = 0; row < players.count; row++) pair(players.owners[row], findPlayer(world, players.get(row, 'id')))
  for (let row = 0; row < players.count; row++) {
    const player = players.owners[row]
    const control = controllers.rowOf(player)
    if (control >= 0) pair(controllers.get(control, 'character'), controlledBy(world, targets[player]))
  }
  return targets
}

/** A controller's character, or 0. `getCharacter` would answer a controller that is itself a character with that. */
export function controlledBy(world: World, controller: number): number {
  const partner = getPartner(world, controller)
  return getController(world, partner) === controller ? partner : 0
}

/** Whether an entity, or with 0 the world's resource, already has the row that a load fills. */
export function keepsSetUp(store: StoredTable, eid: number): boolean {
  return store.kind !== 'pool' && store.has[eid] === 1
}

/** Whether an entity has the row, and `validate` accepts its `setup` fields beside the rest of these values. */
export function fitsSetUp(store: StoredTable, saved: Readonly<Record<string, unknown>>, eid: number): boolean {
  if (!keepsSetUp(store, eid)) return false
  const whole = { ...saved }
  for (const column of store.columns) if (column.field.setup) whole[column.name] = column.decode(column.get(eid))
  return store.findRowFault(whole) === undefined
}
