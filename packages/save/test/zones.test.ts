import * as play from '@bitplay/gameplay'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { hashWorld, loadWorld, saveWorld } from '../src/index.ts'

function createGame(moves: 'anytime' | 'announced', hasStableId: boolean) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true, moves } })
  const log: string[] = []
  const addHill = (): number => play.addZone(world, addEntity(world), { position: [0, 0, 0], size: [4, 4, 40], yaw: 1 })
  if (hasStableId) play.setStableId(world, addHill(), 'hill')
  play.on(world, play.ZoneEntered, ({ player }) => log.push(`${play.getPlayerId(world, player)} in`))
  play.on(world, play.ZoneLeft, ({ player }) => log.push(`${play.getPlayerId(world, player)} out`))
  return { world, log, addHill }
}

test.each([
  ['anytime', true],
  ['announced', true],
  ['announced', false],
] as const)('a load raises no zone events, and a death then one (moves %s, stable id %s)', (moves, hasStableId) => {
  const first = createGame(moves, hasStableId)
  if (!hasStableId) first.addHill()
  const { character } = play.createPlayer(first.world, { id: 'a' })
  play.setPosition(first.world, play.addTrigger(first.world, character), [10 * Math.sin(1), 0, 10 * Math.cos(1)])
  play.step(first.world, 1)
  expect(first.log.splice(0)).toEqual(['a in'])
  const [bytes, hash] = [saveWorld(first.world, { exact: true }), hashWorld(first.world)]
  for (const { world, log } of [first, createGame(moves, hasStableId)]) {
    expect(loadWorld(world, bytes).ok).toBe(true)
    expect(hashWorld(world)).toBe(hash)
    play.step(world, 1)
    expect(log).toEqual([])
    play.kill(world, play.findPlayer(world, 'a'))
    expect(log).toEqual(['a out'])
  }
})
