import * as play from '@bitplay/gameplay'
import { expect, test } from 'vitest'
import * as arms from '../src/index.ts'
import { createRange } from './range.ts'

function withGrenades(flight = {}, options = {}) {
  const range = createRange({}, options)
  const { world } = range
  play.defineItem(world, 'grenade', { maxStack: 5 })
  const projectile = { speed: 10, lifetime: 1, blast: { radius: 2, amount: 50, onImpact: false }, ...flight }
  arms.defineWeapon(world, 'grenade', { thrown: true, damage: 0, interval: 0.5, projectile })
  const { player } = range.arm()
  play.giveItem(world, player, 'grenade', 2)
  return { ...range, player, ended: range.record(arms.ProjectileEnded) }
}

test.each([
  ['in an arc', { gravity: 9.8 }, {}, [6, 0, 3], [6, 0, 3]],
  ['in the plane', {}, { core: { up: 'z' } }, [3, 4], [3, 4, 0]],
  ['no further than its speed allows', {}, { core: { up: 'z' } }, [30, 40], [6, 8, 0]],
  ["at one's own feet", {}, { core: { up: 'z' } }, [0, 0], [0, 0, 0]],
])('a throw %s ends at its target', (_, flight, options, target, end) => {
  const { world, player, ended, run } = withGrenades(flight, options)
  expect(arms.throwItem(world, player, 'grenade', target).ok).toBe(true)
  run(1.1, 0.1)
  expect(ended.map(({ position }) => position)).toEqual([end.map((part) => expect.closeTo(part, 6))])
})

test('each throw spends one and waits its interval, and the gun stays in hand', () => {
  const { world, player, run, shots } = withGrenades()
  const toss = () => arms.throwItem(world, player, 'grenade', [5, 0, 0]).reason
  expect([toss(), toss()]).toEqual([undefined, 'weapons.too-soon'])
  arms.startFiring(world, player)
  run(0.5, 0.5)
  expect(toss()).toBeUndefined()
  run(0.5, 0.5)
  expect(toss()).toBe('weapons.no-ammo')
  expect(shots.map(({ item }) => item)).toEqual(['grenade', 'gun', 'grenade'])
})

test('a gun is not thrown, a grenade is not wielded, and bad requests spend nothing', async () => {
  const { world, player, run } = withGrenades()
  const grenade = play.getStacks(world, player).find(({ item }) => item === 'grenade')
  expect(arms.wield(world, player, grenade.id).reason).toBe('weapons.no-weapon')
  expect(arms.throwItem(world, player, 'gun', [1, 0, 0]).reason).toBe('weapons.no-weapon')
  const answers = [
    arms.requestThrowItem(world, player, 'grenade', [NaN, 0, 0]),
    arms.requestThrowItem(world, player, 'no.such.item', [1, 0, 0]),
    arms.requestThrowItem(world, player, '', [1, 0, 0]),
  ]
  run(0.1, 0.1)
  expect((await Promise.all(answers)).map(({ ok }) => ok)).toEqual([false, false, false])
  expect(play.countItems(world, player, 'grenade')).toBe(2)
  play.defineItem(world, 'brick')
  expect(() => arms.defineWeapon(world, 'brick', { thrown: true, damage: 1, interval: 1 })).toThrow(/has a projectile/)
})

test.each([1e200, Number.MAX_VALUE])('a target %d away is thrown towards at full speed', (far) => {
  const { world, player } = withGrenades({}, { core: { up: 'z' } })
  arms.throwItem(world, player, 'grenade', [far, 0])
  expect(arms.getProjectiles(world)[0].velocity).toEqual([expect.closeTo(10), 0, 0])
})
