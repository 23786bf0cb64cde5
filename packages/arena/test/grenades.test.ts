import * as play from '@bitplay/gameplay'
import { expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { parseOptions } from '../src/cli/options.ts'
import { addBot } from '../src/game/fighters.ts'
import { throwGrenade } from '../src/game/grenades.ts'
import { createArena } from '../src/game/match.ts'

const { level } = await loadMap()

test.for([
  [[], 'grenade'],
  [['--ignore-grenades'], undefined],
  [['--random-starts'], undefined],
])('with the flags %j, a lit grenade endangers a start as %s, until it has gone off', ([flags, expected]) => {
  const arena = createArena(level, parseOptions(flags))
  const { world } = arena
  addBot(arena, 0)
  const [bot] = play.getPlayers(world)
  const [start] = play.findBestStarts(world, bot)
  const danger = () => play.explainSpawn(world, bot).starts.find((each) => each.start === start).endangeredBy
  expect(throwGrenade(world, arena.Grenade, bot, play.getPosition(world, start))).toBe(true)
  expect(danger()).toBe(expected)
  play.step(world, 1)
  expect(danger()).toBeUndefined()
})
