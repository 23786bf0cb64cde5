import * as play from '@bitplay/gameplay'
import { query } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { standStill, Steer, Throw } from '../src/game/controls.ts'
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
  const ask = (kind, args) => {
    const answer = play.request(world, player, kind, args)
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
    ask,
    place: () => placeOf(player),
    steer: (intent) => ask(Steer, { moveX: 0, moveY: 0, aim: 0, firing: false, ...intent }),
    throwAt: (...place) => ask(Throw, { x: place[0] * metre, y: place[1] * metre }),
    grenades: () => Array.from(query(world, [arena.Grenade]), placeOf),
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
  ])('towards %d, %d covers 4.5 m a second', async (moveX, moveY) => {
    const you = personAt(1.5, 7.5)
    await you.steer({ moveX, moveY })
    const [x, y] = you.place()
    you.wait(0.4)
    expect(Math.hypot(you.place()[0] - x, you.place()[1] - y)).toBeCloseTo(1.8, 3)
  })

  test('slides along a wall, and stops in a corner', async () => {
    const you = personAt(4, 2)
    await you.steer({ moveX: -1, moveY: -1 })
    you.wait(2)
    for (const value of you.place()) expect(Math.abs(value - 1.46)).toBeLessThan(0.07)
  })

  test.each([2.1, 2.5, 2.9])('from y = %d is stopped by a shut door, and slips through the open one', async (y) => {
    const you = personAt(3, y)
    await you.steer({ moveX: 1 })
    you.wait(2)
    expect(you.place()[0]).toBeLessThan(5)
    expect(
      play.operateDoor(you.world, play.findInteractable(you.world, you.player), 'open', { by: you.player }).ok,
    ).toBe(true)
    you.wait(3)
    expect(you.place()[0]).toBeGreaterThan(7)
  })

  test('ends, with the firing, for one who is told to stand still', async () => {
    const you = personAt(2, 14.5)
    const enemy = you.join('enemy', 'team.blue', 8, 14.5)
    await you.steer({ moveX: 1, firing: true })
    standStill(you.arena, you.player)
    const before = { place: you.place(), damage: you.damageTo(enemy) }
    you.wait(1)
    expect({ place: you.place(), damage: you.damageTo(enemy) }).toEqual(before)
  })
})

describe('shooting', () => {
  test('hits the first enemy in line, past a friend, about four times a second', async () => {
    const you = personAt(2, 14.5)
    const friend = you.join('friend', 'team.red', 4, 14.5)
    const far = you.join('far', 'team.blue', 8, 14.5)
    const near = you.join('near', 'team.blue', 6, 14.7)
    await you.steer({ firing: true })
    you.wait(0.9)
    expect(you.damageTo(friend)).toBe(0)
    expect(you.damageTo(far)).toBe(0)
    expect(you.damageTo(near)).toBe(80)
  })

  test('reaches over a low wall, as a bot does', async () => {
    const you = personAt(5, 8.5)
    const enemy = you.join('enemy', 'team.blue', 10, 8.5)
    await you.steer({ firing: true })
    you.wait(0.1)
    expect(you.damageTo(enemy)).toBe(20)
  })

  test.each([
    ['out of range', [2, 14.5], [13, 14.5]],
    ['beside the line', [2, 14.5], [6, 15.1]],
    ['behind the shooter', [4, 14.5], [2, 14.5]],
    ['behind a wall', [3, 3.5], [8, 3.5]],
    ['behind a shut door', [3, 2.5], [8, 2.5]],
  ])('misses an enemy %s', async (_, from, to) => {
    const you = personAt(...from)
    const enemy = you.join('enemy', 'team.blue', ...to)
    expect((await you.steer({ firing: true })).ok).toBe(true)
    you.wait(1)
    expect(you.damageTo(enemy)).toBe(0)
  })
})

describe('throwing', () => {
  test('spends the one grenade, which hurts an enemy where it lands', async () => {
    const you = personAt(2, 14.5)
    const enemy = you.join('enemy', 'team.blue', 8, 14.5)
    expect((await you.throwAt(8, 14.5)).ok).toBe(true)
    you.wait(1)
    expect(you.damageTo(enemy)).toBeGreaterThanOrEqual(60)
    expect((await you.throwAt(8, 14.5)).reason).toBe('game.no-grenade')
  })

  test.each([
    ['reaches 9 m at most', [2, 14.5], [30, 14.5], 11],
    ['stops at a wall', [2, 3.5], [8, 3.5], 4.95],
    ["may drop at one's feet", [2, 14.5], [2, 14.5], 2],
  ])('%s', async (_, from, to, x) => {
    const you = personAt(...from)
    await you.throwAt(...to)
    expect(you.grenades()).toEqual([[expect.closeTo(x, 1), from[1]]])
  })
})

test('the dead neither walk, shoot nor throw', async () => {
  const you = personAt(2, 14.5)
  const enemy = you.join('enemy', 'team.blue', 6, 14.5)
  play.kill(you.world, you.player)
  await you.steer({ moveX: 1, firing: true })
  expect((await you.throwAt(6, 14.5)).ok).toBe(false)
  you.wait(1)
  expect(you.place()).toEqual([2, 14.5])
  expect(you.damageTo(enemy)).toBe(0)
  expect(you.grenades()).toEqual([])
})

test.each([
  ['steer', { moveX: 50 }],
  ['steer', { moveX: NaN }],
  ['steer', { moveY: '1' }],
  ['steer', { moveX: 1, aim: Infinity }],
  ['throw', { x: NaN, y: 0 }],
  ['throw', { x: Infinity, y: 0 }],
])('a %s with %o is refused, and changes nothing', async (kind, args) => {
  const you = personAt(2, 14.5)
  expect((await (kind === 'steer' ? you.steer(args) : you.ask(Throw, args))).ok).toBe(false)
  you.wait(0.2)
  expect(you.place()).toEqual([2, 14.5])
  expect(play.countItems(you.world, you.player, 'grenade')).toBe(1)
})
