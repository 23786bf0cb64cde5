import * as play from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, createWorld, type World } from 'bitecs'
import * as match from '../src/index.ts'

export const [RED, BLUE] = ['team.red', 'team.blue']
export const teams = [RED, BLUE]

export function createGame(settings: Partial<match.MatchSettings> = {}, options: play.GameplayOptions = {}): World {
  const world = createWorld()
  play.installGameplay(world, { ...options, core: { seed: 1, debug: true, ...options.core } })
  match.installMatch(world, settings)
  play.defineItem(world, 'gold', { maxStack: 10 })
  play.defineItem(world, 'pack', { holds: { slots: 2 } })
  play.addStart(world, named(world, 'start'), { position: [100, 0, 100] })
  return world
}

export function named(world: World, id: string): number {
  const eid = addEntity(world)
  play.setStableId(world, eid, id)
  return eid
}

/** A player far from everything. */
export function join(world: World, id: string, team?: string): number {
  const { player } = play.createPlayer(world, { id, team })
  play.setPosition(world, player, [50, 0, 50])
  return player
}

export function must<T extends play.Result>(result: T): Extract<T, { ok: true }> {
  if (!result.ok) throw new Error(result.message)
  return result as Extract<T, { ok: true }>
}

export function shoot(world: World, by: number, victim: number, amount = 1000): void {
  must(play.applyDamage(world, victim, { amount, source: play.getCharacter(world, by) }))
}

export function record<F extends play.Fields>(world: World, event: play.GameEvent<F>) {
  const heard: (play.Values<F> & { at: number })[] = []
  play.on(world, event, (payload) => void heard.push({ ...payload, at: play.getTime(world) }))
  return heard
}

export function reload(world: World, fresh: World): World {
  must(loadWorld(fresh, saveWorld(world, { exact: true })))
  return fresh
}
