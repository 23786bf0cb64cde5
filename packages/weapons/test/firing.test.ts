import * as play from '@bitplay/gameplay'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as arms from '../src/index.ts'
import { addWall, createRange } from './range.ts'

describe('the rate of fire', () => {
  test.each([7, 1 / 20, 1 / 60, 1 / 144])('is the same in steps of %f s', (dt) => {
    const { world, arm, run, shots } = createRange({ interval: 0.07, automatic: true })
    arms.startFiring(world, arm().player)
    run(7, dt)
    expect([shots.length, shots[50].at]).toEqual([101, 3.5])
  })

  test('holds however often the trigger is pulled, and idling banks nothing', () => {
    const { world, arm, run, shots } = createRange({})
    const { player } = arm()
    run(5, 1)
    for (let i = 0; i < 100; i++) {
      for (let click = 0; click < 5; click++) void arms.requestStartFiring(world, player)
      play.step(world, 0.01)
    }
    expect(shots.map(({ at }) => at)).toEqual([5, 5.1, 5.2, 5.3, 5.4, 5.5, 5.6, 5.7, 5.8, 5.9, 6])
  })

  test('a single shot needs a pull each, and one that is let go early is not fired', () => {
    const { world, arm, run, shots } = createRange({})
    const { player } = arm()
    arms.startFiring(world, player)
    run(1, 1)
    arms.startFiring(world, player)
    arms.startFiring(world, player)
    arms.stopFiring(world, player)
    run(1, 1)
    expect(shots.map(({ at }) => at)).toEqual([0, 1])
  })

  test.each([
    [false, 0, [0, 0.05, 0.1]],
    [true, 0.62, [0, 0.05, 0.1, 0.6, 0.65, 0.7]],
  ])('a burst goes on to its end (automatic: %s)', (automatic, held, times) => {
    const { world, arm, run, shots } = createRange({ burst: 3, burstInterval: 0.05, interval: 0.5, automatic })
    const { player } = arm()
    arms.startFiring(world, player)
    play.step(world, held)
    arms.stopFiring(world, player)
    run(3, 1)
    expect(shots.map(({ at }) => at)).toEqual(times)
  })

  test('drawing takes time, and swapping weapons does not beat the interval', () => {
    const { world, arm, run, shots } = createRange({ drawTime: 0.5, interval: 2 })
    const { player, stack } = arm()
    arms.startFiring(world, player)
    run(1, 1)
    for (const next of [0, stack]) arms.wield(world, player, next)
    arms.startFiring(world, player)
    run(5, 1)
    expect(shots.map(({ at }) => at)).toEqual([0.5, 2.5])
  })
})

describe('a hitscan shot', () => {
  test('leaves from the eyes, counts its part before armour, and credits its player', () => {
    const { world, arm, addTarget, record, shots } = createRange({ parts: { 'part.head': 3 }, type: 'damage.bullet' })
    const [{ player }, target, deaths] = [arm(), addTarget([10, 0, 0], 30), record(play.Died)]
    play.configureHealth(world, target, { armour: 5 })
    arms.startFiring(world, player)
    expect(play.getHealth(world, target)).toBe(5)
    expect(shots).toMatchObject([{ playerId: 'a', item: 'gun', from: [0, 1.6, 0], direction: [1, 0, 0] }])
    expect(shots[0].ends[0][0]).toBeCloseTo(9.65, 1)
    play.step(world, 1)
    void arms.requestStartFiring(world, player, [10, -0.6, 0])
    expect(deaths).toMatchObject([{ killerPlayerId: 'a', type: 'damage.bullet', part: 'part.body' }])
  })

  test.each([
    [5.4, 10],
    [15.4, 7.5],
    [40.4, 5],
    [60, 0],
  ])('at %f m deals %f', (x, amount) => {
    const range = createRange({ range: 50, falloff: { from: 10, to: 20, share: 0.5 } }, { core: { up: 'z' } })
    const target = range.addTarget([x, 0])
    arms.startFiring(range.world, range.arm().player)
    expect(range.lost(target)).toBeCloseTo(amount)
  })

  test('stops at a wall', () => {
    const { world, arm, addTarget, lost, shots } = createRange({})
    const target = addTarget([10, 0, 0])
    addWall(world, 5)
    arms.startFiring(world, arm().player)
    expect([lost(target), shots[0].ends[0][0].toFixed(3)]).toEqual([0, '5.000'])
  })

  test.each(['y', 'z'] as const)('spreads its pellets over the whole cone and no further (up: %s)', (up) => {
    const { world, arm, shots } = createRange({ pellets: 200, spread: 0.2, range: 1, magazine: 1 }, { core: { up } })
    const { player } = arm()
    arms.reload(world, player)
    arms.startFiring(world, player)
    const { from, ends } = shots[0]
    const angles = ends.map((end) => Math.acos(end[0] - from[0]))
    expect(Math.max(...angles)).toBeLessThanOrEqual(0.2)
    expect(Math.max(...angles)).toBeGreaterThan(0.19)
    expect(ends.filter((end) => end[1] > from[1]).length / 200).toBeCloseTo(0.5, 0.7)
    expect(ends.every((end) => end[2] === 0)).toBe(up === 'z')
  })

  test('spreads more with heat, and less as it cools', () => {
    const heat = { spread: 0.5, perShot: 0.5, coolTime: 2 }
    const { world, arm } = createRange({ spread: 0.1, heat, automatic: true })
    const { player, stack } = arm()
    const after = (change: () => unknown) => (change(), +arms.getSpread(world, player).toFixed(3))
    expect(after(() => {})).toBe(0.1)
    expect(after(() => arms.startFiring(world, player))).toBe(0.3)
    expect(after(() => play.step(world, 1))).toBe(0.5)
    arms.stopFiring(world, player)
    // Putting it away and drawing it again cools nothing.
    expect(after(() => [0, stack].map((id) => arms.wield(world, player, id)))).toBe(0.5)
    expect([1, 1].map((dt) => after(() => play.step(world, dt)))).toEqual([0.3, 0.1])
  })
})

test('a swing hits everyone in its arc and reach that no wall hides', () => {
  const { world, arm, addTarget, lost } = createRange({ melee: { arc: Math.PI / 2 }, range: 2 })
  const { player } = arm()
  const places = [
    [0, 0, 2.3],
    [-1, 0, 1],
    [0, 0, 2.5],
    [-1.1, 0, 1],
    [0, 0, -1],
    [1, 0, 1.5],
  ]
  const targets = places.map((place) => addTarget(place))
  addWall(world, 0.5)
  arms.aim(world, player, [0, 0, 5])
  arms.startFiring(world, player)
  expect([...targets.map(lost), play.getHealth(world, player)]).toEqual([10, 10, 0, 0, 0, 0, 100])
})

test('firing ends spawn protection, even if it misses', () => {
  const { world, arm } = createRange({}, { respawn: { protection: 5 } })
  const { player } = arm()
  play.addStart(world, addEntity(world), { position: [0, 0, 0] })
  play.spawn(world, player)
  expect(play.getSpawnProtection(world, player)).toBe(5)
  arms.startFiring(world, player)
  expect(play.getSpawnProtection(world, player)).toBe(0)
})

test.each(['dies', 'goes down', 'drops it'])('firing ends when the shooter %s', async (how) => {
  const { world, arm, run, shots } = createRange({ automatic: true }, { deathBags: { drop: false } })
  play.installDowned(world)
  const { player, stack } = arm()
  play.createPlayer(world, { id: 'friend', team: 'team.red' })
  arms.startFiring(world, player)
  if (how === 'dies') play.kill(world, player)
  else if (how === 'goes down') play.applyDamage(world, player, { amount: 500 })
  else play.dropStack(world, player, stack)
  expect(await arms.requestStartFiring(world, player)).toMatchObject({ ok: false })
  expect(arms.getWeaponState(world, player) === undefined).toBe(how === 'drops it')
  if (how === 'dies') play.revive(world, player)
  run(1, 0.5)
  expect(shots).toHaveLength(1)
})

test('a turret fires until it is destroyed, and its copy has its own weapon', () => {
  const { world, run, shots } = createRange({ automatic: true, interval: 1 })
  const turret = play.addHealth(world, play.addInventory(world, addEntity(world), { slots: 1 }))
  play.giveItem(world, turret, 'gun')
  arms.wield(world, turret, play.getStacks(world, turret)[0].id)
  expect(arms.startFiring(world, turret)).toMatchObject({ reason: 'weapons.no-place' })
  play.setPosition(world, turret, [0, 0, 0])
  const [copy] = play.cloneEntity(world, turret)
  for (const who of [turret, copy]) arms.startFiring(world, who)
  play.kill(world, turret)
  run(1, 1)
  expect(shots.map(({ shooter }) => shooter)).toEqual([turret, copy, copy])
  expect(arms.startFiring(world, turret)).toMatchObject({ reason: 'core.out-of-play' })
})

test('bad arguments are refused', () => {
  const { world, arm } = createRange({})
  const { player } = arm()
  play.giveItem(world, player, 'ammo.light')
  const results = [
    arms.aim(world, player, [0, 0, 0]),
    arms.aim(world, player, [NaN, 1]),
    arms.wield(world, player, 99),
    arms.wield(world, player, play.getStacks(world, player)[1].id),
    arms.startFiring(world, 999),
    arms.reload(world, player),
    arms.cancelReload(world, player),
  ]
  expect(results.map((result) => !result.ok && result.reason)).toEqual([
    'core.bad-argument',
    'core.bad-argument',
    'inventory.no-stack',
    'weapons.no-weapon',
    'core.no-entity',
    'weapons.full',
    'weapons.not-reloading',
  ])
  arms.aim(world, player, [0, 1e-320, 0])
  expect(arms.getAim(world, player)).toEqual([0, 1, 0])
})

test.each([
  [{ interval: 0 }, /interval must be .* got 0/],
  [{ damage: undefined }, /damage must be .* got undefined/],
  [{ magazin: 5 }, /unknown option "magazin"/],
  [{ ammo: 'ammo' }, /ammo is "ammo", but there is no magazine/],
  [{ projectile: { speed: -1, lifetime: 1 } }, /projectile: speed must be .* got -1/],
  [{ projectile: { speed: 1, lifetime: 1, blast: { radius: 1, innerRadius: 2 } } }, /innerRadius must be .* got 2/],
  [{ projectile: { speed: 1, lifetime: 1 }, melee: { arc: 1 } }, /either melee or projectile/],
  [{ falloff: { from: 5, to: 1, share: 0 } }, /falloff.to must be at least from \(5\), got 1/],
  [{ melee: { arc: 90 } }, /melee: arc must be .* got 90/],
])('the definition %j throws', (options, message) => {
  expect(() => createRange(options as never)).toThrow(message)
})

test('a weapon is a defined item, defined once, and with a magazine does not stack', () => {
  const { world } = createRange({})
  const options = { damage: 1, interval: 1, magazine: 5 }
  expect(() => arms.defineWeapon(world, 'bow', options)).toThrow(/no item "bow" is defined/)
  expect(() => arms.defineWeapon(world, 'gun', options)).toThrow(/already/)
  expect(() => arms.defineWeapon(world, 'ammo.light', options)).toThrow(/maxStack of "ammo.light" is 50/)
  expect(arms.getWeaponDefinition(world, 'gun')).toMatchObject({ range: 100, automatic: false, burstInterval: 0.1 })
})

test.each(['drawing anew', 'reloading'])('a burst that is cut short by %s still owes its interval', (how) => {
  const { world, arm, shots } = createRange({ burst: 3, burstInterval: 0.1, interval: 1, magazine: 99 })
  const { player, stack } = arm()
  arms.reload(world, player)
  for (let frame = 0; frame < 50; frame++) {
    const before = shots.length
    arms.startFiring(world, player)
    play.step(world, 0.05)
    if (shots.length === before) continue
    if (how === 'reloading') arms.reload(world, player)
    else for (const id of [0, stack]) arms.wield(world, player, id)
  }
  expect(shots.map(({ at }) => at)).toEqual([0, 1, 2])
})

test.each([
  [false, 100],
  [true, 90],
])('with throughFriends %s, an enemy behind two friends is left with %d', (throughFriends, health) => {
  const { world, arm } = createRange({ throughFriends })
  const [shooter, , friend, enemy] = [arm(), arm('b'), arm('c'), arm('d', 'team.blue')].map(({ player }) => player)
  play.setPosition(world, friend, [3, 0, 0])
  play.setPosition(world, enemy, [6, 0, 0])
  arms.startFiring(world, shooter)
  expect(play.getHealth(world, enemy)).toBe(health)
})
