import * as play from '@bitplay/gameplay'
import { getClientStats } from '@bitplay/net'
import { createNetwork } from '@bitplay/testing'
import * as arms from '@bitplay/weapons'
import { describe, expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { Steer } from '../src/game/controls.ts'
import { joinMatch } from '../src/game/fighters.ts'
import { createArena, TICK } from '../src/game/match.ts'

const { level } = await loadMap()

/** A person of the red team, at a place in metres. Row 14 of the map is open from wall to wall. */
function personAt(x, y) {
  const arena = createArena(level, { seed: 'test' })
  const { world, metre } = arena
  const join = (id, team, ...place) => {
    const player = joinMatch(arena, id)
    play.setTeam(world, player, team)
    play.setInvulnerable(world, player, 0)
    play.setPosition(world, player, [place[0] * metre, place[1] * metre, 0])
    return player
  }
  const player = join('you', 'team.red', x, y)
  const wait = (seconds) => {
    for (let steps = Math.round(seconds / TICK); steps > 0; steps--) play.step(world, TICK)
  }
  const answered = (answer) => {
    wait(TICK)
    return answer
  }
  const placeOf = (eid) =>
    play
      .getPosition(world, eid)
      .slice(0, 2)
      .map((value) => value / metre)
  return {
    arena,
    world,
    player,
    join,
    wait,
    place: () => placeOf(player),
    steer: (intent) => answered(play.setInput(world, player, Steer, intent)),
    throwAt: (x, y) => answered(arms.requestThrowItem(world, player, 'grenade', [x * metre, y * metre])),
    grenades: () => arms.getProjectiles(world, Infinity).map(({ position: [x, y] }) => [x / metre, y / metre]),
    damageTo: (eid) => 140 - play.getHealth(world, eid) - play.getShield(world, eid),
  }
}

test('a first life begins with a full shield', () => {
  const { world, player } = personAt(2, 14.5)
  expect(play.getShield(world, player)).toBe(40)
})

describe('walking', () => {
  test.each([
    [1, 0],
    [1, 1],
  ])('towards %d, %d covers 4.5 m a second', (moveX, moveY) => {
    const you = personAt(1.5, 7.5)
    you.steer({ moveX, moveY })
    const [x, y] = you.place()
    you.wait(0.4)
    expect(Math.hypot(you.place()[0] - x, you.place()[1] - y)).toBeCloseTo(1.8, 3)
  })

  test('slides along a wall, and stops in a corner', () => {
    const you = personAt(4, 2)
    you.steer({ moveX: -1, moveY: -1 })
    you.wait(2)
    for (const value of you.place()) expect(Math.abs(value - 1.46)).toBeLessThan(0.07)
  })

  test.each([2.1, 2.5, 2.9])('from y = %d is stopped by a shut door, and slips through the open one', (y) => {
    const you = personAt(3, y)
    you.steer({ moveX: 1 })
    you.wait(2)
    expect(you.place()[0]).toBeLessThan(5)
    expect(
      play.operateDoor(you.world, play.findInteractable(you.world, you.player), 'open', { by: you.player }).ok,
    ).toBe(true)
    you.wait(3)
    expect(you.place()[0]).toBeGreaterThan(7)
  })

  test('becomes a crawl for the downed, who do not shoot', () => {
    const you = personAt(2, 14.5)
    you.join('friend', 'team.red', 2, 8)
    const enemy = you.join('enemy', 'team.blue', 8, 14.5)
    play.applyDamage(you.world, you.player, { amount: 500 })
    you.steer({ moveX: 1, firing: true })
    you.wait(1 - TICK)
    expect([you.place()[0], you.damageTo(enemy)]).toEqual([expect.closeTo(3), 0])
  })
})

describe('shooting', () => {
  test('hits the first enemy in line, past a friend, about four times a second', () => {
    const you = personAt(2, 14.5)
    you.join('friend', 'team.red', 4, 14.5)
    const far = you.join('far', 'team.blue', 8, 14.5)
    const near = you.join('near', 'team.blue', 6, 14.7)
    you.steer({ firing: true })
    you.wait(0.9)
    expect(you.damageTo(far)).toBe(0)
    expect(you.damageTo(near)).toBe(80)
  })

  test('reloads after the last round, and goes on', () => {
    const you = personAt(2, 14.5)
    you.steer({ firing: true })
    you.wait(3.2)
    expect(arms.getWeaponState(you.world, you.player)).toMatchObject({ loaded: 0, reloading: true })
    you.wait(1.1)
    expect(arms.getWeaponState(you.world, you.player)).toMatchObject({ loaded: 11, reloading: false })
  })

  test('takes up a rifle that was lost and found', () => {
    const you = personAt(2, 14.5)
    const enemy = you.join('enemy', 'team.blue', 6, 14.5)
    play.removeItem(you.world, you.player, 'rifle')
    play.giveItem(you.world, you.player, 'rifle', 1, { traits: { loaded: 3 } })
    you.steer({ firing: true })
    expect(you.damageTo(enemy)).toBe(20)
  })

  test('reaches over a low wall, as a bot does', () => {
    const you = personAt(5, 8.5)
    const enemy = you.join('enemy', 'team.blue', 10, 8.5)
    you.steer({ firing: true })
    you.wait(0.1)
    expect(you.damageTo(enemy)).toBe(20)
  })

  test.each([
    ['out of range', [2, 14.5], [13, 14.5]],
    ['beside the line', [2, 14.5], [6, 15.1]],
    ['behind the shooter', [4, 14.5], [2, 14.5]],
    ['behind a wall', [3, 3.5], [8, 3.5]],
    ['behind a shut door', [3, 2.5], [8, 2.5]],
  ])('misses an enemy %s', (_, from, to) => {
    const you = personAt(...from)
    const enemy = you.join('enemy', 'team.blue', ...to)
    you.steer({ firing: true })
    you.wait(1)
    expect(arms.getWeaponState(you.world, you.player).loaded).toBe(8)
    expect(you.damageTo(enemy)).toBe(0)
  })
})

describe('throwing', () => {
  test('spends the one grenade, which hurts an enemy at whose feet it drops', async () => {
    const you = personAt(2, 14.5)
    const enemy = you.join('enemy', 'team.blue', 8, 14.5)
    expect((await you.throwAt(8, 14.5)).ok).toBe(true)
    you.wait(1)
    expect(you.damageTo(enemy)).toBeGreaterThan(45)
    expect((await you.throwAt(8, 14.5)).reason).toBe('weapons.no-ammo')
  })

  test.each([
    ['reaches 9 m at most', [2, 14.5], [30, 14.5], 11],
    ['stops at a wall', [2, 3.5], [8, 3.5], 5],
    ["may drop at one's feet", [2, 14.5], [2, 14.5], 2],
  ])('%s', async (_, from, to, x) => {
    const you = personAt(...from)
    await you.throwAt(...to)
    you.wait(0.7)
    expect(you.grenades()).toEqual([[expect.closeTo(x, 1), from[1]]])
  })
})

test('the dead neither walk, shoot nor throw', async () => {
  const you = personAt(2, 14.5)
  const enemy = you.join('enemy', 'team.blue', 6, 14.5)
  play.kill(you.world, you.player)
  you.steer({ moveX: 1, firing: true })
  expect((await you.throwAt(6, 14.5)).ok).toBe(false)
  you.wait(1)
  expect(you.place()).toEqual([2, 14.5])
  expect(you.damageTo(enemy)).toBe(0)
  expect(you.grenades()).toEqual([])
})

test('a client walks, shoots and throws before the server hears of it, and is never corrected', () => {
  const { arena, world, player } = personAt(2, 14.5)
  const client = createArena(level, { seed: '', authority: false }).world
  const network = createNetwork({ latency: 0.1 })
  network.connect(world, player, client)
  network.run(1)
  const me = play.getLocalPlayer(client)
  const look = (at, who) => [
    play.getPosition(at, who)[0] > 2 * arena.metre,
    arms.getWeaponState(at, who).loaded,
    arms.getProjectiles(at).length,
  ]
  play.setInput(client, me, Steer, { moveX: 1, firing: true })
  void arms.requestThrowItem(client, me, 'grenade', [0, 14.5 * arena.metre])
  network.run(2 * TICK)
  expect([look(client, me), look(world, player)]).toEqual([
    [true, 11, 1],
    [false, 12, 0],
  ])
  network.run(2)
  play.setInput(client, me, Steer, {})
  network.run(1)
  expect(play.getPosition(client, me)).toEqual(play.getPosition(world, player))
  expect(arms.getWeaponState(client, me)).toEqual(arms.getWeaponState(world, player))
  expect(getClientStats(client).corrections).toBe(0)
})
