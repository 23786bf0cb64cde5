import * as play from '@bitplay/gameplay'
import { exportPlayer, hashWorld, importPlayer } from '@bitplay/save'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import * as match from '../src/index.ts'
import { BLUE, createGame, join, must, record, RED, shoot, teams } from './game.ts'

test('nothing counts in the warm-up, and the first round begins with everyone whole at a start', () => {
  const world = createGame({ teams, warmUp: 10, roundTime: 30 })
  const [a, b] = [join(world, 'a', RED), join(world, 'b', BLUE)]
  shoot(world, b, a, 40)
  shoot(world, a, b)
  expect(match.addScore(world, RED, 1)).toMatchObject({ reason: 'match.not-playing' })
  expect(match.getScoreboard(world).players.map(({ kills, deaths }) => kills + deaths)).toEqual([0, 0])
  play.step(world, 25)
  expect(match.getMatch(world)).toEqual({ phase: 'playing', round: 1, endsAt: 40, winner: '' })
  expect([a, b].map((who) => play.getHealth(world, who))).toEqual([100, 100])
  expect(play.getPosition(world, a)![0]).toBeGreaterThan(90)
})

test('kills, deaths and assists are counted, squads for their team, and no teamkill, suicide or pet', () => {
  const world = createGame({ teams }, { combat: { friendlyFire: 1 } })
  const [a, b, c, d] = [RED, 'team.red.alpha', BLUE, BLUE].map((team, i) => join(world, 'abcd'[i], team))
  const pet = play.addHealth(world, addEntity(world), {})
  play.setOwner(world, pet, c)
  shoot(world, a, pet)
  shoot(world, a, c, 10)
  shoot(world, b, c)
  shoot(world, a, b)
  shoot(world, d, d)
  const { sides, players } = match.getScoreboard(world)
  expect(sides.map(({ side, score }) => `${side} ${score}`)).toEqual(['team.red 1', 'team.blue 0'])
  const lines = players.map((line) => `${line.playerId} ${line.kills}/${line.deaths}/${line.assists}`)
  expect(lines).toEqual(['b 1/1/0', 'a 0/0/1', 'c 0/1/0', 'd 0/1/0'])
})

test('without teams each player scores alone, and the dead stay dead once the match is over', async () => {
  const world = createGame({ scoreLimit: 1 }, { teams: { playerTeam: '' }, respawn: { delay: 1, autoRespawn: true } })
  const [a, b] = [join(world, 'a'), join(world, 'b')]
  const ended = record(world, match.MatchEnded)
  shoot(world, a, b)
  expect([ended, match.getScore(world, a), match.getScore(world, 'b')]).toEqual([[{ winner: 'a', at: 0 }], 1, 0])
  play.step(world, 30)
  const refusal = { ok: false, reason: 'respawn.held', message: 'The match is over.' }
  const answers = [await play.requestRespawn(world, b), play.queueRespawn(world, b), play.checkRespawn(world, b)]
  expect([play.isAlive(world, b), ...answers]).toEqual([false, refusal, refusal, refusal])
  must(match.startMatch(world))
  expect([play.isAlive(world, b), match.getScoreboard(world).players[0].kills]).toEqual([true, 0])
  expect(match.startMatch(world)).toMatchObject({ reason: 'match.under-way' })
})

test('a tie at the end goes to overtime, which the first lead wins and its end draws', () => {
  const [won, drawn] = [0, 1].map(() => createGame({ teams, roundTime: 10, overtime: 5 }))
  for (const world of [won, drawn]) play.step(world, 12)
  expect(match.getMatch(won)).toMatchObject({ phase: 'overtime', endsAt: 15 })
  match.addScore(won, BLUE, 1)
  const ended = record(drawn, match.RoundEnded)
  play.step(drawn, 100)
  expect(match.getMatch(won)).toMatchObject({ phase: 'over', winner: BLUE })
  expect(ended).toEqual([{ round: 1, winner: '', cause: 'overtime', at: 15 }])
})

test('elimination: one life a round, totals stay, and the match ends when the leader cannot be caught', () => {
  const world = createGame({ ...match.ELIMINATION, rounds: 3 }, { respawn: { autoRespawn: true, lives: 1 } })
  const a = join(world, 'a', RED)
  play.step(world, 1)
  expect(match.getMatch(world).phase).toBe('playing')
  const [b, c] = [join(world, 'b', BLUE), join(world, 'c', BLUE)]
  for (const phase of ['roundOver', 'over']) {
    shoot(world, a, b)
    play.step(world, 20)
    expect(play.checkRespawn(world, b)).toMatchObject({ message: 'You are out until the next round.' })
    shoot(world, a, c)
    expect(match.getMatch(world)).toMatchObject({ phase, winner: RED })
    play.step(world, 5)
  }
  expect(match.getScoreboard(world).sides[0]).toEqual({ side: RED, wins: 2, score: 2, total: 4 })
})

test('a blast that kills both sides is a draw', () => {
  const world = createGame(match.ELIMINATION)
  for (const team of teams) join(world, team, team)
  const ended = record(world, match.RoundEnded)
  play.applyBlast(world, { position: [50, 0, 50], radius: 5, amount: 1e6 })
  expect(ended).toMatchObject([{ winner: '', cause: 'elimination' }])
  expect(match.getScoreboard(world).players.map(({ deaths }) => deaths)).toEqual([1, 1])
})

test('the downed do not stand, and are up again in the next round', () => {
  const world = createGame({ ...match.ELIMINATION, roundTime: 10 })
  play.installDowned(world)
  const [a, , c] = [RED, RED, BLUE, BLUE].map((team, i) => join(world, 'abcd'[i], team))
  shoot(world, c, a)
  play.step(world, 10)
  expect([play.isDowned(world, a), match.getMatch(world).winner]).toEqual([true, BLUE])
  play.step(world, 5)
  expect([play.isDowned(world, a), play.getHealth(world, a), play.getRespawnState(world, a)!.deaths]).toEqual([
    false,
    100,
    0,
  ])
})

test('the condition that ends a round ranks first, later ones break ties, and a faulty one stops nothing', () => {
  const world = createGame({ teams, rounds: 5, roundTime: 10 })
  const ended = record(world, match.RoundEnded)
  let planted = true
  match.addWinCondition(world, { name: 'bomb', ends: () => planted, rank: (side) => Number(side === BLUE) })
  play.batch(world, () => match.addScore(world, RED, 3))
  planted = false
  play.step(world, 15)
  expect(ended.map(({ winner, cause }) => `${winner} ${cause}`)).toEqual(['team.blue bomb', 'team.blue time'])
  match.addWinCondition(world, { name: 'odd', ends: () => 1 as never })
  expect(() => play.step(world, 15)).toThrow('the win condition "odd" must be a boolean, got 1')
  expect(match.getMatch(world)).toMatchObject({ phase: 'over', winner: BLUE })
})

test('checks change nothing, and a rollback takes back a score and a whole new match', () => {
  const world = createGame({ teams, scoreLimit: 1 })
  join(world, 'a', RED)
  play.step(world, 1)
  const before = hashWorld(world)
  expect(match.checkAddScore(world, 'team.green', 1)).toMatchObject({ reason: 'match.no-side' })
  expect(match.checkAddScore(world, RED, NaN)).toMatchObject({ reason: 'core.bad-argument' })
  expect(match.checkEndRound(world)).toEqual({ ok: true, winner: '' })
  play.dryRun(world, () => [match.addScore(world, RED, 1), must(match.endRound(world)), must(match.startMatch(world))])
  expect(hashWorld(world)).toBe(before)
})

test('a player brings no score from another match', () => {
  const [home, away] = [createGame(), createGame()]
  const player = join(home, 'a')
  match.addScore(home, player, 7)
  must(importPlayer(away, exportPlayer(home, player)))
  expect([match.getScore(home, 'a'), match.getScore(away, 'a')]).toEqual([7, 0])
})

test('it runs on core alone', () => {
  const world = createWorld()
  play.installCore(world)
  match.installMatch(world, { scoreLimit: 1, rounds: 3 })
  match.addScore(world, play.addPlayer(world, addEntity(world), { id: 'a' }), 1)
  play.step(world, 5)
  expect(match.getMatch(world)).toMatchObject({ phase: 'playing', round: 2 })
})

test('a bad definition names the field and the value', () => {
  expect(() => createGame({ rounds: 0 })).toThrow(/installMatch: rounds must be .* got 0/)
  expect(() => createGame({ teams: [RED, 'team.red.alpha'] })).toThrow(/teams must be .*team\.red\.alpha/)
  const world = createGame({ teams })
  const [eid, position] = [addEntity(world), [0, 0, 0] as const]
  expect(() => match.addFlag(world, eid, { position, team: 'team.green' })).toThrow(/team must be .*"team.green"/)
  expect(() => match.addCapturePoint(world, eid, { position, captureTime: -1 })).toThrow(/captureTime must be .*-1/)
  expect(() => match.addWinCondition(world, { name: 'idle' })).toThrow('"idle" needs ends, rank or both')
})

test('a match of endless rounds goes on whoever leads, and past round 65,535', () => {
  const world = createGame({ rounds: Infinity, roundBreak: 1 })
  const a = join(world, 'a', '')
  join(world, 'b', '')
  play.writeResource(world, match.matchOf(world).MatchState, { round: 0xffff })
  play.write(world, a, match.matchOf(world).PlayerScore, { wins: 0xffff })
  must(match.endRound(world, 'a'))
  play.step(world, 2)
  expect(match.getMatch(world)).toMatchObject({ phase: 'playing', round: 0x10000 })
})

test.each([[[RED]], [[]]])('a side that plays alone plays every round, with the teams %j', (only) => {
  const world = createGame({ teams: only, rounds: 3, roundTime: 10, roundBreak: 1 })
  join(world, 'a', RED)
  const ended = record(world, match.RoundEnded)
  play.step(world, 100)
  expect(ended.map(({ round }) => round)).toEqual([1, 2, 3])
  expect(match.getMatch(world)).toMatchObject({ phase: 'over', winner: only[0] ?? 'a' })
})
