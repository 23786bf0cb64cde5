import * as play from '@bitplay/gameplay'
import { exportPlayer, hashWorld, importPlayer } from '@bitplay/save'
import { expect, test } from 'vitest'
import * as arms from '../src/index.ts'
import { createRange } from './range.ts'

const RIFLE = { magazine: 10, ammo: 'ammo', reloadTime: 2, automatic: true }

function loadedRange(rounds = 25) {
  const range = createRange(RIFLE, { deathBags: { drop: false } })
  const shooter = range.arm()
  play.giveItem(range.world, shooter.player, 'ammo.light', rounds)
  const tally = (who = shooter.player) => [
    arms.getWeaponState(range.world, who)?.loaded,
    play.countItems(range.world, who, 'ammo'),
  ]
  return { ...range, ...shooter, tally }
}

test('a new weapon is empty, and reloads from the inventory until that runs out', () => {
  const { world, player, tally, shots, record } = loadedRange(13)
  const reloads = record(arms.Reloaded)
  expect(arms.startFiring(world, player)).toMatchObject({ reason: 'weapons.empty' })
  arms.reload(world, player)
  expect(arms.getWeaponState(world, player)).toEqual({ item: 'gun', loaded: 0, reloading: true })
  expect([arms.reload(world, player), arms.startFiring(world, player)]).toMatchObject(
    Array(2).fill({ reason: 'weapons.reloading' }),
  )
  play.step(world, 2)
  expect(tally()).toEqual([10, 3])
  for (const act of [arms.startFiring, arms.reload]) {
    act(world, player)
    play.step(world, 5)
  }
  expect([shots.length, ...tally()]).toEqual([10, 3, 0])
  expect(arms.reload(world, player)).toMatchObject({ reason: 'weapons.no-ammo' })
  expect(reloads.map(({ rounds, at }) => `${rounds} at ${at}`)).toEqual(['10 at 2', '3 at 9'])
})

test.each(['is cancelled', 'meets death', 'meets a swap', 'loses its rounds'])('a reload that %s moves none', (how) => {
  const { world, player, stack, tally } = loadedRange()
  arms.reload(world, player)
  play.step(world, 1)
  if (how === 'is cancelled') arms.cancelReload(world, player)
  if (how === 'meets death') for (const act of [play.kill, play.revive]) act(world, player)
  if (how === 'meets a swap') for (const next of [0, stack]) arms.wield(world, player, next)
  if (how === 'loses its rounds') play.removeItem(world, player, 'ammo.light', 25)
  play.step(world, 5)
  expect(tally()).toEqual([0, how === 'loses its rounds' ? 0 : 25])
})

test('rounds and other traits travel with the weapon', () => {
  const { world, player, stack, tally } = loadedRange()
  play.setStackTraits(world, player, stack, { wear: 3 })
  arms.reload(world, player)
  play.step(world, 2)
  arms.startFiring(world, player)
  const other = play.createPlayer(world, { id: 'b' }).player
  play.moveStack(world, player, stack, other)
  arms.wield(world, other, stack)
  play.step(world, 2)
  expect([tally()[0], tally(other)[0]]).toEqual([undefined, 9])
  expect(play.getStacks(world, other)[0].traits).toEqual({ wear: 3, loaded: 9 })
})

test('a player who moves to another world in a reload finishes it there', () => {
  const { world, player } = loadedRange()
  arms.reload(world, player)
  play.step(world, 1.5)
  const there = createRange(RIFLE)
  there.arm('local')
  play.step(there.world, 100)
  importPlayer(there.world, exportPlayer(world, player))
  play.step(there.world, 0.5)
  expect(arms.getWeaponState(there.world, play.findPlayer(there.world, 'a'))).toEqual({
    item: 'gun',
    loaded: 10,
    reloading: false,
  })
})

test('a rollback takes a shot back, with its round, its damage and its projectile', () => {
  for (const projectile of [undefined, { speed: 10, lifetime: 1 }]) {
    const { world, arm, addTarget, shots } = createRange({ magazine: 3, spread: 0.001, projectile })
    const { player } = arm()
    addTarget([5, 0, 0])
    arms.reload(world, player)
    const before = hashWorld(world)
    expect(
      play.dryRun(world, () => (arms.startFiring(world, player), arms.getWeaponState(world, player)?.loaded)),
    ).toBe(2)
    expect([hashWorld(world), shots, arms.getProjectiles(world)]).toEqual([before, [], []])
  }
})
