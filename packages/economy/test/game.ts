import * as play from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, createWorld, type World } from 'bitecs'
import { expect } from 'vitest'
import { installEconomy, type EconomySettings } from '../src/index.ts'

export const ITEMS: Record<string, play.ItemOptions> = {
  coin: { maxStack: 1000 },
  ore: { maxStack: 10 },
  gem: { maxStack: 10 },
  sword: { tags: ['weapon'] },
  anvil: { weight: 50 },
}

interface GameOptions extends play.GameplayOptions {
  economy?: Partial<EconomySettings>
  items?: typeof ITEMS
}

export function createGame({ economy, items = ITEMS, ...options }: GameOptions = {}): World {
  const world = createWorld()
  play.installGameplay(world, { ...options, core: { seed: 1, debug: true, ...options.core } })
  installEconomy(world, economy)
  for (const [item, definition] of Object.entries(items)) play.defineItem(world, item, definition)
  return world
}

/** A player at the origin. */
export function join(world: World, id: string, slots = 4, kit: Record<string, number> = {}): number {
  const { player } = play.createPlayer(world, { id, slots })
  play.setPosition(world, player, [0, 0, 0])
  for (const [item, count] of Object.entries(kit)) must(play.giveItem(world, player, item, count))
  return player
}

export function addThing(world: World, text: string, position: play.Position = [1, 0, 0]): number {
  const thing = play.addInteractable(world, addEntity(world), { text, position })
  play.setStableId(world, thing, text)
  return thing
}

export function must<Details extends object>(result: play.Result<Details>): play.Success<Details> {
  if (!result.ok) throw new Error(`${result.reason}: ${result.message}`)
  return result
}

export const reasonOf = (result: play.Result) => (result.ok ? 'ok' : result.reason)

/** The counts by item of what `who` carries. */
export function carried(world: World, who: number): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const { item, count } of play.getStacks(world, who)) counts[item] = (counts[item] ?? 0) + count
  return counts
}

export function stackOf(world: World, who: number, item: string): number {
  return play.getStacks(world, who).find((stack) => stack.item === item)!.id
}

export function record<F extends play.Fields>(world: World, event: play.GameEvent<F>): play.Values<F>[] {
  const heard: play.Values<F>[] = []
  play.on(world, event, (payload) => heard.push({ ...payload }))
  return heard
}

export function reload(from: World, into: World): World {
  expect(loadWorld(into, saveWorld(from, { exact: true }))).toMatchObject({ ok: true })
  return into
}
