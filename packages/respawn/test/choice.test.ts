import { addHealth, isAlive, kill } from '@bitplay/combat'
import { getPosition, getStableId, getYaw, RequestFailed, step } from '@bitplay/core'
import { addStart, explainSpawn } from '@bitplay/spawning'
import { addEntity, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addRespawn,
  addRespawnPoint,
  checkRespawn,
  defineRespawnRule,
  getRespawnPoints,
  getSelectableRespawnPoints,
  isAwaitingRespawn,
  queueRespawn,
  requestRespawn,
  respawn,
  RESPAWN_BED,
  Respawned,
  setRespawnPoint,
  type RespawnChooser,
  type RespawnRule,
} from '../src/index.ts'
import { addPoint, createGame, join, record } from './game.ts'

function dieAndReturn(world: World, body: number, point?: string): string {
  kill(world, body)
  const result = respawn(world, body, { point, force: true })
  return result.ok ? result.point : result.reason
}

test('a request names a point or leaves it to the rule, and cannot force', async () => {
  const world = createGame({ delay: 0 })
  addPoint(world, 'near', 1, { selectable: false })
  addPoint(world, 'far', 9, { yaw: 2 })
  const { player, body } = join(world, 'a')
  const [respawned, failed] = [record(world, Respawned), record(world, RequestFailed)]
  kill(world, body)
  await requestRespawn(world, player, { point: 'near' })
  await requestRespawn(world, player, { point: 'near', force: true } as never)
  expect(failed.map(({ reason }) => reason)).toEqual(['respawn.not-selectable', 'core.bad-argument'])
  expect(await requestRespawn(world, player)).toEqual({ ok: true, point: 'near', character: body })
  kill(world, body)
  await requestRespawn(world, player, { point: 'far' })
  expect(getYaw(world, body)).toBe(2)
  expect(respawned).toMatchObject([
    { point: 'near', chosen: false },
    { player, playerId: 'a', character: body, point: 'far', start: 0, position: [9, 0, 0], chosen: true },
  ])
})

test('without allowChoice the rule picks, whatever is asked', async () => {
  const world = createGame({ delay: 0, allowChoice: false })
  addPoint(world, 'near', 1)
  addPoint(world, 'far', 9)
  const { player, body } = join(world, 'a')
  kill(world, body)
  expect(getSelectableRespawnPoints(world, player)).toEqual([])
  expect(await requestRespawn(world, player, { point: 'far' })).toEqual({ ok: true, point: 'near', character: body })
})

test('points are listed, and change by id during play', () => {
  const world = createGame()
  const bed = addPoint(world, 'bed', 1, { name: 'My bed', tags: [RESPAWN_BED] })
  addPoint(world, 'hall', 5)
  addPoint(world, 'secret', 50, { selectable: false })
  const { body } = join(world, 'a')
  const listed = (): string[] => getSelectableRespawnPoints(world, body).map(({ name }) => name)
  expect(listed()).toEqual(['My bed', 'hall'])
  expect(getStableId(world, bed)).toBe('respawn.point/bed')
  setRespawnPoint(world, 'bed', { team: 'blue', position: [2, 0] })
  expect(listed()).toEqual(['hall'])
  expect(dieAndReturn(world, body)).toBe('hall')
  setRespawnPoint(world, 'hall', { enabled: false })
  expect(listed()).toEqual([])
  expect(dieAndReturn(world, body)).toBe('secret')
  expect(getRespawnPoints(world)[0]).toMatchObject({ eid: bed, team: 'blue', position: [2, 0, 0], tags: [RESPAWN_BED] })
  expect(setRespawnPoint(world, 'bed', { yaw: NaN })).toMatchObject({ reason: 'core.bad-argument' })
  expect(() => addPoint(world, 'bed', 3)).toThrow(/setRespawnPoint/)
  expect(() => addRespawnPoint(world, bed, { id: 'bed', position: [NaN, 0] })).toThrow(/position/)
  removeEntity(world, bed)
  expect(setRespawnPoint(world, 'bed', {})).toMatchObject({ reason: 'respawn.unknown-point' })
  expect(getRespawnPoints(world).map(({ id }) => id)).toEqual(['hall', 'secret'])
})

test.each([true, false])('starts serve only without a usable point, and with useStarts (%s)', (useStarts) => {
  const world = createGame({ useStarts })
  addStart(world, addEntity(world), { position: [7, 0, 0] })
  addPoint(world, 'home', 99)
  const { body } = join(world, 'a')
  expect(dieAndReturn(world, body)).toBe('home')
  setRespawnPoint(world, 'home', { enabled: false })
  expect(dieAndReturn(world, body)).toBe(useStarts ? '' : 'respawn.no-place')
  expect(getPosition(world, body)).toEqual([useStarts ? 7 : 99, 0, 0])
})

test.each([
  ['starts', true],
  ['starts', false],
  ['points', true],
  ['points', false],
])('a crowd spreads over the %s (automatic: %s)', (places, autoRespawn) => {
  const world = createGame({ autoRespawn, rule: { type: 'safest' } })
  const bodies = Array.from({ length: 8 }, (_, i) => {
    if (places === 'points') addPoint(world, `p${i}`, 10 * i)
    else addStart(world, addEntity(world), { position: [10 * i, 0, 0] })
    return join(world, `p${i}`, 'red', [-50, 0, 0]).body
  })
  for (const body of bodies) kill(world, body)
  if (!autoRespawn) for (const body of bodies) queueRespawn(world, body, { force: true })
  step(world, 30)
  const reached = bodies.map((body) => getPosition(world, body)![0]).sort((a, b) => a - b)
  expect(reached).toEqual([0, 10, 20, 30, 40, 50, 60, 70])
})

test('a check foretells the start, and draws no random number', () => {
  const world = createGame({ delay: 0 })
  for (let i = 0; i < 20; i++) addStart(world, addEntity(world), { position: [1000 + 10 * i, 0, 0] })
  const { body } = join(world, 'a')
  for (let life = 0; life < 5; life++) {
    kill(world, body)
    const foretold = checkRespawn(world, body)
    expect(respawn(world, body)).toEqual({ ...foretold, character: body })
  }
})

test("a player's own rule replaces the world's for that player only", () => {
  const world = createGame()
  addPoint(world, 'near', 1)
  addPoint(world, 'far', 90)
  const [a, b] = [join(world, 'a'), join(world, 'b'), join(world, 'enemy', 'blue', [3, 0, 0])]
  addRespawn(world, a.player, { rule: { type: 'safest' } })
  expect(dieAndReturn(world, a.body)).toBe('far')
  expect(dieAndReturn(world, b.body)).toBe('near')
})

test('random differs by player, and is the same in a world with the same seed', () => {
  const picks = (id: string): string[] => {
    const world = createGame({ rule: { type: 'random' } })
    for (let i = 0; i < 5; i++) addPoint(world, `p${i}`, i)
    const { body } = join(world, id)
    return Array.from({ length: 10 }, () => dieAndReturn(world, body))
  }
  expect(picks('a')).toEqual(picks('a'))
  expect(picks('a')).not.toEqual(picks('b'))
})

test("a game's rule sees only usable points, and must answer with one", () => {
  const fallback: RespawnRule & { id: string } = { type: 'named', id: 'far' }
  const world = createGame({ rule: { type: 'lastUsed', fallback } })
  addPoint(world, 'near', 1, { tags: ['game.camp'] })
  addPoint(world, 'far', 9, { enabled: false })
  addPoint(world, 'theirs', 2, { team: 'blue' })
  const { player, body } = join(world, 'a')
  expect(dieAndReturn(world, body)).toBe('core.unknown-type')
  const asked: unknown[] = []
  defineRespawnRule<{ id: string }>(world, 'named', (points, context, rule) => {
    asked.push({ ids: points.map(({ id }) => id), tags: points[0].tags, ...context })
    return getRespawnPoints(world).find(({ id }) => id === rule.id)
  })
  expect(dieAndReturn(world, body)).toBe('core.bad-answer')
  expect(isAwaitingRespawn(world, body)).toBe(true)
  expect(asked).toMatchObject([
    { ids: ['near'], tags: ['game.camp'], player, playerId: 'a', team: 'red', deaths: 1, deathPlace: [0, 0, 0] },
  ])
  setRespawnPoint(world, 'far', { enabled: true })
  const picks = [undefined, 'near', undefined].map((point) => dieAndReturn(world, body, point))
  expect(picks).toEqual(['far', 'near', 'near'])
  expect(() => defineRespawnRule(world, 'nearest', () => undefined)).toThrow(/already/)
})

test("a rule's remover frees its type, and leaves a later definition alone", () => {
  const world = createGame({ rule: { type: 'last' } })
  addPoint(world, 'near', 1)
  addPoint(world, 'far', 9)
  const { body } = join(world, 'a')
  const last: RespawnChooser = (points) => points.at(-1)
  const remove = defineRespawnRule(world, 'last', last)
  expect(dieAndReturn(world, body)).toBe('far')
  remove()
  expect(dieAndReturn(world, body)).toBe('core.unknown-type')
  defineRespawnRule(world, 'last', last)
  remove()
  expect(dieAndReturn(world, body)).toBe('far')
})

test('a rule of your own takes its options inline, whatever it is called', () => {
  const world = createGame({ rule: { type: 'named', id: 'far' } })
  defineRespawnRule<{ id: string }>(world, 'named', (points, _context, rule) => points.find(({ id }) => id === rule.id))
  addPoint(world, 'near', 1)
  addPoint(world, 'far', 50)
  expect(dieAndReturn(world, join(world, 'a').body)).toBe('far')
})

test('a misspelt option of a built-in rule throws at set-up', () => {
  expect(() => createGame({ rule: { type: 'nearest', minDistanse: 3 } })).toThrow(/minDistanse/)
  expect(() => createGame({ rule: { type: 'lastUsed', fallback: { type: 'random', tags: [] } } })).toThrow(/tags/)
})

test('a respawn at a start counts as a use of it', () => {
  const world = createGame()
  addStart(world, addEntity(world), { position: [50, 0, 0] })
  const { player, body } = join(world, 'a')
  dieAndReturn(world, body)
  expect(explainSpawn(world, player)).toMatchObject({
    starts: [{ points: { recentSpawnPenalty: -150, repeatPenalty: -60, ownLastStartPenalty: -40 } }],
  })
})

test('a share of health that rounds to nothing still revives', () => {
  const world = createGame({ health: 1e-200 })
  addPoint(world, 'home', 1)
  const { body } = join(world, 'a')
  addHealth(world, body, { max: 1e-200 })
  expect(dieAndReturn(world, body)).toBe('home')
  expect(isAlive(world, body)).toBe(true)
})
