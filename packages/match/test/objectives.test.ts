import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import { removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as match from '../src/index.ts'
import { BLUE, createGame, join, must, named, record, RED, reload, shoot } from './game.ts'

function createHill() {
  const world = createGame({ ...match.KING_OF_THE_HILL, scoreLimit: 20 })
  const hill = match.addCapturePoint(world, named(world, 'hill'), { position: [0, 0, 0], captureTime: 4 })
  const walk = (who: number, x: number) => play.setPosition(world, who, [x, 0, 0])
  return { world, hill, walk, a: join(world, 'a', RED), b: join(world, 'b', BLUE) }
}

test('a capture stops while contested, and drains before the other side begins', () => {
  const { world, hill, walk, a, b } = createHill()
  const after = (seconds: number) => (play.step(world, seconds), match.getCaptureState(world, hill))
  walk(a, 0)
  expect(after(1)).toEqual({ team: '', capturer: RED, progress: 0.25, contested: false })
  walk(b, 1)
  expect(after(9)).toMatchObject({ progress: 0.25, contested: true })
  walk(a, 30)
  expect(after(3)).toMatchObject({ capturer: BLUE, progress: 0.5 })
  expect(after(5)).toEqual({ team: BLUE, capturer: '', progress: 1, contested: false })
  walk(a, 0)
  after(5)
  expect(match.getScore(world, BLUE)).toBe(3)
})

test.each([1, 2, 3, 4])('long steps, short ones and a reload end alike: seed %i', (seed) => {
  const [long, short, dice] = [createHill(), createHill(), createGame({}, { core: { seed } })]
  const ends = [long, short].map(({ world }) => record(world, match.RoundEnded))
  for (let turn = 0; turn < 12; turn++) {
    const [who, x, seconds] = [play.randomInt(dice, 2), 30 * play.randomInt(dice, 2), 1 + play.randomInt(dice, 12)]
    for (const { walk, a, b } of [long, short]) walk([a, b][who], x)
    const loaded = reload(long.world, createHill().world)
    for (const world of [long.world, loaded]) play.step(world, seconds)
    for (let i = 0; i < seconds * 8; i++) play.step(short.world, 1 / 8)
    expect([hashWorld(short.world), hashWorld(loaded)]).toEqual([hashWorld(long.world), hashWorld(long.world)])
  }
  expect(ends[0]).toEqual(ends[1])
  expect(match.getScoreboard(long.world).sides[0].total).toBeGreaterThan(0)
})

function createCarrier() {
  const world = createGame(match.CAPTURE_THE_FLAG)
  play.installDowned(world)
  const red = match.addFlag(world, named(world, 'red'), { position: [0, 0, 0], team: RED })
  const blue = match.addFlag(world, named(world, 'blue'), { position: [20, 0, 0], team: BLUE, returnDelay: 10 })
  const [a, , b] = [join(world, 'a', RED), join(world, 'friend', RED), join(world, 'b', BLUE)]
  const walk = (who: number, x: number) => (play.setPosition(world, who, [x, 0, 0]), play.step(world, 0))
  walk(a, 20)
  walk(a, 10)
  return { world, red, blue, a, b, walk }
}

test('a flag is captured only while the own is at home', () => {
  const { world, red, blue, a, b, walk } = createCarrier()
  expect([match.getCarriedFlag(world, a), play.getPosition(world, blue)]).toEqual([blue, [10, 0, 0]])
  walk(b, 0)
  walk(b, 5)
  walk(a, 0)
  expect(match.getScore(world, RED)).toBe(0)
  must(match.returnFlag(world, red))
  play.step(world, 0)
  expect(match.getScoreboard(world).players[0]).toMatchObject({ playerId: 'a', score: 1 })
  expect([match.getScore(world, RED), play.getPosition(world, blue)]).toEqual([1, [20, 0, 0]])
  expect(match.checkReturnFlag(world, blue)).toMatchObject({ reason: 'match.at-home' })
})

const FATES: Record<string, (world: World, carrier: number, enemy: number) => unknown> = {
  leaves: (world, a) => play.removePlayer(world, a),
  'is removed': (world, a) => removeEntity(world, play.getCharacter(world, a)),
  'dies and respawns at once': (world, a) =>
    play.batch(world, () => [play.kill(world, a), play.respawn(world, a, { force: true })]),
  'goes down': (world, a, b) => shoot(world, b, a),
  'changes team': (world, a) => play.setTeam(world, a, BLUE),
  'puts it down': (world, a) => must(match.dropFlag(world, a)),
}

test.each(Object.keys(FATES))('the flag drops, and then returns, when its carrier %s', (fate) => {
  const { world, blue, a, b } = createCarrier()
  const [dropped, returned] = [record(world, match.FlagDropped), record(world, match.FlagReturned)]
  FATES[fate](world, a, b)
  play.step(world, 4)
  expect(match.getFlagState(world, blue)).toEqual({ team: BLUE, status: 'dropped', carrier: 0, returnsAt: 10 })
  expect(play.getPosition(world, blue)).toEqual([10, 0, 0])
  play.step(world, 20)
  expect([dropped.length, returned.map(({ at }) => at), play.getPosition(world, blue)]).toEqual([1, [10], [20, 0, 0]])
})

test('its own side returns a dropped flag by touch', async () => {
  const { world, blue, a, b, walk } = createCarrier()
  must(await match.requestDropFlag(world, a))
  expect(match.checkDropFlag(world, a)).toMatchObject({ reason: 'match.no-flag' })
  walk(b, 10)
  expect(match.getFlagState(world, blue)!.status).toBe('home')
})
