import { coreOf, detach, dryRun, getPosition, on, random, setInPlay, setPosition, step } from '@bitplay/core'
import { expect, it } from 'vitest'
import {
  addSpawnTerm,
  addSpawnVeto,
  explainSafest,
  explainSpawn,
  findBestStarts,
  openCrowd,
  spawn,
} from '../src/index.ts'
import { addWalls, createMatch, join, standAt, startAt, succeeded } from './match.ts'

const TUNED = {
  enemyDistanceWeight: 80,
  safeEnemyDistance: 80,
  enemySightPenalty: 7,
  nearbyTeammateBonus: 3,
  teammateRadius: 17,
  lastDeathPenalty: 11,
  lastDeathRadius: 1,
  recentSpawnPenalty: 13,
  recentSpawnSeconds: 16,
  repeatPenalty: 20,
  repeatMemorySeconds: 60,
  ownLastStartPenalty: 17,
}

it.each([
  ['default', {}, [50, -400, 25, -100, 0, -30, -40], -489],
  ['changed', TUNED, [15, -14, 6, -11, -13, -15, -17], -43],
])('gives the points of every term under %s settings', (_, scoring, parts, score) => {
  const world = createMatch({ scoring })
  const start = startAt(world, 0)
  const { player } = join(world, 'team.red')
  spawn(world, player)
  setInPlay(world, player, false)
  step(world, 15)
  const seenBy = [90, 15].map((x) => standAt(world, x, 'team.blue'))
  for (const x of [5, 16, 18]) standAt(world, x, 'team.red')
  const height = (): number => 10
  addSpawnTerm(world, height)
  addSpawnTerm(world, () => -4, { name: 'fire' })
  const [explained] = succeeded(explainSpawn(world, player)).starts
  expect(explained).toMatchObject({ start, ruledOut: undefined, score, seenBy, enemyDistance: 15, blocked: false })
  expect(explained.points).toEqual({
    enemyDistanceWeight: parts[0],
    enemySightPenalty: parts[1],
    nearbyTeammateBonus: parts[2],
    lastDeathPenalty: parts[3],
    recentSpawnPenalty: parts[4],
    repeatPenalty: parts[5],
    ownLastStartPenalty: parts[6],
  })
  expect(explained.terms).toEqual([
    { name: 'height', points: 10 },
    { name: 'fire', points: -4 },
  ])
})

it('says why each start is ruled out', () => {
  const world = createMatch()
  const { player } = join(world, 'team.red', { position: [-500, 0, 0] })
  setInPlay(world, player, false)
  const starts = {
    nowhere: startAt(world, 0),
    disabled: startAt(world, 0, { enabled: false }),
    'other-team': startAt(world, 0, { team: 'team.blue' }),
    'missing-tags': startAt(world, 0, { requiredTags: ['vip'] }),
    'not-first-spawn': startAt(world, 0, { firstSpawnOnly: true }),
    vetoed: startAt(world, 0),
    blocked: startAt(world, 100),
    'in-view': startAt(world, 200),
    'low-score': startAt(world, -500),
  }
  const best = startAt(world, 0)
  detach(world, starts.nowhere, coreOf(world).Transform)
  addSpawnVeto(world, (start) => start === starts.vetoed, { name: 'flooded' })
  addWalls(world, 50)
  standAt(world, 100, 'team.blue')
  const explained = succeeded(explainSpawn(world, player))
  expect(explained.starts.map(({ ruledOut, start }) => [ruledOut, start])).toEqual([
    ...Object.entries(starts),
    [undefined, best],
  ])
  expect(explained.starts.flatMap(({ vetoedBy }) => vetoedBy ?? [])).toEqual(['flooded'])
  expect(explained.candidates).toEqual([best])
  expect(findBestStarts(world, player)).toEqual([best])
})

it('changes nothing, and answers on a client', () => {
  const world = createMatch({ core: { authority: false } })
  const starts = [0, 100].map((x) => startAt(world, x))
  const { player } = join(world)
  on(world, 'spawning', () => expect.unreachable())
  const next = dryRun(world, () => random(world))
  const explained = explainSpawn(world, player)
  expect(explained).toMatchObject({ candidates: starts })
  expect(explainSpawn(world, player)).toEqual(explained)
  expect(getPosition(world, player)).toBeUndefined()
  expect(dryRun(world, () => random(world))).toEqual(next)
})

it('refuses a removed entity and a bad term', () => {
  const world = createMatch()
  startAt(world, 0)
  addSpawnTerm(world, () => NaN)
  expect(explainSpawn(world, 99)).toMatchObject({ reason: 'core.no-entity' })
  expect(explainSpawn(world, join(world).player)).toMatchObject({ reason: 'core.bad-answer' })
})

it('foretells which position is the safest once one who still plays has died', () => {
  const world = createMatch({})
  const [red, ...others] = ['team.red', 'team.red', 'team.blue', 'team.blue'].map((team) => join(world, team).player)
  const anywhere = () => [Math.floor(random(world) * 12) * 8, 0, 0]
  const verdicts = new Set()
  addWalls(world, 20, 60)
  for (let round = 0; round < 200; round++) {
    setInPlay(world, red, true)
    for (const player of [red, ...others]) setPosition(world, player, anywhere())
    const positions = [anywhere(), anywhere(), anywhere()]
    const { places } = succeeded(explainSafest(world, red, positions))
    setInPlay(world, red, false)
    expect(places.findIndex(({ ruledOut }) => !ruledOut)).toBe(openCrowd(world).chooseSafest(red, positions))
    expect(explainSafest(world, red, positions)).toEqual({ ok: true, places })
    for (const { ruledOut } of places) verdicts.add(ruledOut)
  }
  expect(verdicts).toEqual(new Set([undefined, 'blocked', 'in-view', 'low-score']))
  expect(explainSafest(world, red, [])).toEqual({ ok: true, places: [] })
  expect(explainSafest(world, 9999, [])).toMatchObject({ reason: 'core.no-entity' })
})
