import { onDeath } from '@bitplay/combat'
import * as play from '@bitplay/gameplay'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as arms from '../src/index.ts'
import { createRange } from './range.ts'

test('leaving play for a moment lets go of the trigger', () => {
  const { world, arm, shots } = createRange({ automatic: true })
  const { player } = arm()
  arms.startFiring(world, player)
  for (const inPlay of [false, true]) play.setInPlay(world, player, inPlay)
  play.step(world, 1)
  expect(shots).toHaveLength(1)
})

test('a turret that dies and is mended at once has stopped firing', () => {
  const { world, shots } = createRange({ automatic: true })
  const turret = play.addHealth(world, play.addInventory(world, addEntity(world), { slots: 1 }))
  play.setPosition(world, turret, [0, 0, 0])
  play.giveItem(world, turret, 'gun')
  arms.wield(world, turret, play.getStacks(world, turret)[0].id)
  arms.startFiring(world, turret)
  play.kill(world, turret)
  play.revive(world, turret)
  play.step(world, 1)
  expect(shots).toHaveLength(1)
})

test('a burst ends with the magazine, and the interval follows', () => {
  const { world, arm, shots } = createRange({ burst: 3, burstInterval: 0.1, interval: 1, magazine: 2 })
  const { player } = arm()
  for (const wait of [0.5, 0.65]) {
    arms.reload(world, player)
    arms.startFiring(world, player)
    play.step(world, wait)
  }
  expect(shots.map(({ at }) => at)).toEqual([0, 0.1, 1.1])
})

test('a projectile goes no further than its lifetime, though the sweep comes later', () => {
  const { world, arm, addTarget, lost, record } = createRange({ projectile: { speed: 1000, lifetime: 0.005 } })
  const ended = record(arms.ProjectileEnded)
  const target = addTarget([10, 0, 0])
  arms.startFiring(world, arm().player)
  play.step(world, 1)
  expect(lost(target)).toBe(0)
  expect(ended[0].position[0]).toBeCloseTo(5)
})

test('the pellets of a shot spare one who has taken over the id of their target', () => {
  const { world, arm, addTarget, lost } = createRange({ pellets: 2 })
  const { player } = arm()
  const target = addTarget([5, 0, 0], 10)
  let heir = 0
  onDeath(world, (victim) => {
    removeEntity(world, victim)
    heir = addTarget([0, 0, 50])
  })
  arms.startFiring(world, player)
  expect([heir, lost(heir)]).toEqual([target, 0])
})
