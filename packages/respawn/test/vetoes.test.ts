import * as play from '@bitplay/gameplay'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'

function createDead(respawn: Partial<play.RespawnSettings>) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1 }, respawn })
  play.addStart(world, addEntity(world), { position: [0, 0, 0] })
  const { player } = play.createPlayer(world, { id: 'a' })
  play.kill(world, player)
  return { world, player }
}

test('one who is held back misses the wave, and comes with the next after its release', () => {
  const { world, player } = createDead({ delay: 0, waveInterval: 10 })
  const release = play.addRespawnVeto(world, () => 'Not now.')
  play.step(world, 12)
  release()
  play.step(world, 7)
  expect(play.respawn(world, player)).toMatchObject({ reason: 'respawn.waiting' })
  play.step(world, 1)
  expect(play.isAlive(world, player)).toBe(true)
})

test('a veto holds a respawn that was queued before it, but not a forced one', () => {
  const { world, player } = createDead({ delay: 0, autoRespawn: false })
  const failures: string[] = []
  play.on(world, play.RespawnFailed, ({ message }) => failures.push(message))
  expect(play.queueRespawn(world, player).ok).toBe(true)
  play.addRespawnVeto(world, () => 'Not now.')
  play.step(world, 1)
  expect([failures, play.respawn(world, player, { force: true }).ok]).toEqual([['Not now.'], true])
})
