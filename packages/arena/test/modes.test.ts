import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import { createNetwork } from '@bitplay/testing'
import { query } from 'bitecs'
import { expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { addBot, joinMatch } from '../src/game/fighters.ts'
import { createArena, TICK } from '../src/game/match.ts'

const { level } = await loadMap(undefined, '', 'ctf')

test.each([
  ['tdm', 1],
  ['ctf', 0],
])('in %s, a death by no enemy gives the enemy %d', (mode, points) => {
  const arena = createArena(level, { seed: 'test', mode })
  play.kill(arena.world, joinMatch(arena, 'you'))
  play.step(arena.world, TICK)
  expect(['team.red', 'team.blue'].map((team) => match.getScore(arena.world, team))).toEqual([0, points])
})

test('a lone bot captures three flags, and wins; the rematch finds the doors locked and the bot on a new path', () => {
  const arena = createArena(level, { seed: 'test', mode: 'ctf' })
  const { world, placed, metre } = arena
  addBot(arena, 0)
  const [bot] = play.getPlayers(world)
  play.step(world, TICK)
  play.operateDoor(world, placed.doors.at(-1), 'unlock')
  while (match.getMatch(world).phase !== 'over' && play.getTime(world) < 90) play.step(world, TICK)
  expect([match.getMatch(world).winner, match.getScore(world, 'team.red')]).toEqual(['team.red', 3])
  for (let steps = 0; steps < 12 / TICK; steps++) {
    play.step(world, TICK)
    const next = arena.Bot.waypoint[play.getCharacter(world, bot)]
    const way = next < 0 ? 0 : play.distanceBetween(play.getPosition(world, bot), arena.nav.centreOf(next))
    expect(way).toBeLessThan(2 * metre)
  }
  expect([match.getMatch(world).phase, match.getScore(world, 'team.red')]).toEqual(['playing', 0])
  expect(play.getLockState(world, placed.doors.at(-1))).toBe('locked')
})

test('a client that was not told the mode gets the flags from the server', () => {
  const server = createArena(level, { seed: 'test', mode: 'ctf' })
  const { world } = createArena(level, { seed: '', authority: false })
  const network = createNetwork()
  network.connect(server.world, joinMatch(server, 'you'), world)
  network.run(0.5)
  const flags = Array.from(query(world, [match.matchOf(world).Flag]))
  const places = flags.map((flag) => [match.getFlagState(world, flag).team, play.getPosition(world, flag)[0]])
  expect(Object.fromEntries(places)).toEqual({ 'team.red': 40, 'team.blue': 472 })
})
