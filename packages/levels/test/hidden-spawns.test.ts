import {
  addCharacter,
  addPlayer,
  getPosition,
  installCore,
  isFree,
  isInPlay,
  isVisible,
  randomInt,
  setCharacter,
  setPosition,
  step,
} from '@bitplay/core'
import { addLevel, type Level } from '@bitplay/levels'
import { installRespawn, reportDeath, respawn } from '@bitplay/respawn'
import { installSpawning } from '@bitplay/spawning'
import { addEntity, createWorld } from 'bitecs'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { map, read, tiles } from './maps.ts'

const folder = process.env.BITPLAY_LEVELS

/** `#` is a wall, `-` a low wall and `S` a start. */
const ROOMS = [
  '########################',
  '#S....#....S.....#....S#',
  '#.....#..........#.....#',
  '#..........##..........#',
  '#...S.#....##....#.S...#',
  '###.###..........###.###',
  '#.........S..--........#',
  '#.S..##..........##..S.#',
  '#....##..--..S...##....#',
  '#......................#',
  '###.####..####..####.###',
  '#.S....#..#S.#..#....S.#',
  '#......#..#.....#......#',
  '#.........#..#.........#',
  '#S.....#S.#..#.S#.....S#',
  '########################',
]

function ownMap(): string {
  const walls = ROOMS.map((row) => row.replaceAll('S', '.'))
  const starts = ROOMS.map((row) => row.replace(/[#-]/g, '.').replaceAll('S', '#'))
  return map([tiles('collision', walls), tiles('starts', starts)], { width: ROOMS[0].length, height: ROOMS.length })
}

/** Kills and respawns 10,000 times while everyone moves about. Without teams, all are enemies. */
function countRespawns(level: Level, players: number) {
  const world = createWorld()
  installCore(world, { seed: 1, up: 'z', unitsPerMetre: level.tileSize })
  installSpawning(world)
  installRespawn(world, { delay: 0 })
  addLevel(world, level)
  const radius = 0.4 * level.tileSize

  const anywhere = () => {
    for (;;) {
      const place = [randomInt(world, level.bounds.max[0]), randomInt(world, level.bounds.max[1])]
      if (isFree(world, place, radius)) return place
    }
  }
  const characters = Array.from({ length: players }, (_, index) => {
    const character = addCharacter(world, addEntity(world), { position: anywhere() })
    setCharacter(world, addPlayer(world, addEntity(world), { id: `p${index}` }), character)
    return character
  })
  const anyone = () => characters[randomInt(world, characters.length)]

  const outcomes = { hidden: 0, nowhereToHide: 0, exposed: 0 }
  const used = new Set()
  for (let round = 0; round < 10_000; round++) {
    const victim = anyone()
    for (let moves = 0; moves < 3; moves++) setPosition(world, anyone(), anywhere())
    reportDeath(world, victim)
    step(world, 0.5)
    const enemies = characters.filter((other) => isInPlay(world, other)).map((other) => getPosition(world, other))
    const isSeen = (place) => enemies.some((enemy) => isVisible(world, enemy, place))
    if (!respawn(world, victim).ok) throw new Error(`respawn ${round} was refused`)
    const place = getPosition(world, victim)
    const couldHide = () =>
      level.starts.some(({ position }) => !isSeen(position) && isFree(world, position, radius, victim))
    outcomes[!isSeen(place) ? 'hidden' : couldHide() ? 'exposed' : 'nowhereToHide']++
    used.add(place.join())
  }
  return { ...outcomes, startsUsed: used.size }
}

// Each map has enough players that at times no start is hidden.
const MAPS = [{ name: 'a map of rooms', text: ownMap(), players: 20 }]
if (folder) {
  const text = readFileSync(join(folder, 'tosios-gigantic.json'), 'utf8')
  MAPS.push({ name: "another game's map", text, players: 24 })
}

test.each(MAPS)('on $name, nobody respawns in view while a hidden start is free', async ({ text, players }) => {
  const { level } = await read(text)
  const { exposed, hidden, nowhereToHide, startsUsed } = countRespawns(level, players)
  expect(exposed).toBe(0)
  expect(hidden).toBeGreaterThan(100)
  expect(nowhereToHide).toBeGreaterThan(100)
  expect(startsUsed).toBeGreaterThan(level.starts.length / 2)
})
