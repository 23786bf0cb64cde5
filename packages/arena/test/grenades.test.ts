import * as play from '@bitplay/gameplay'
import { throwItem } from '@bitplay/weapons'
import { expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { parseOptions } from '../src/cli/options.ts'
import { addBot } from '../src/game/fighters.ts'
import { createArena } from '../src/game/match.ts'

const { level } = await loadMap()

test.for([
  [[], 'projectile'],
  [['--ignore-grenades'], undefined],
  [['--random-starts'], undefined],
])('with the flags %j, a lit grenade endangers a start as %s, until it has gone off', ([flags, expected]) => {
  const arena = createArena(level, parseOptions(flags))
  const { world } = arena
  addBot(arena, 0)
  const [bot] = play.getPlayers(world)
  const [start] = play.findBestStarts(world, bot)
  const danger = () => play.explainSpawn(world, bot).starts.find((each) => each.start === start).endangeredBy
  const [x, y] = play.getPosition(world, start)
  play.setPosition(world, bot, [x, y + arena.metre / 2])
  expect(throwItem(world, bot, 'grenade', [x, y]).ok).toBe(true)
  expect(danger()).toBe(expected)
  play.step(world, 1)
  expect(danger()).toBeUndefined()
})
