import { addHealth, installCombat, kill } from '@bitplay/combat'
import {
  addCharacter,
  addPlayer,
  columnPositions,
  getCharacter,
  getPosition,
  installCore,
  isInPlay,
  setCharacter,
  step,
} from '@bitplay/core'
import { installInteraction } from '@bitplay/interaction'
import { addInventory, defineItem, giveItem, installInventory } from '@bitplay/inventory'
import { addStart, installSpawning } from '@bitplay/spawning'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import {
  addRespawnPoint,
  BagDropped,
  getLives,
  getSpawnProtection,
  installDeathBags,
  installRespawn,
  reportDeath,
  respawn,
} from '../src/index.ts'
import { addPoint, createBareWorld, record } from './game.ts'

describe.each(['revive', 'restart'] as const)('in %s mode', (mode) => {
  test.each(['combat', 'inventory', 'spawning'])('respawn works without %s', (missing) => {
    const world = createBareWorld()
    const createCharacter = (): number => {
      const body = addCharacter(world, addEntity(world), { position: [0, 0, 0] })
      return missing === 'combat' ? body : addHealth(world, body, { max: 100 })
    }
    installRespawn(world, { mode, createCharacter, waveInterval: 10, lives: 2, protection: 3 })
    if (missing !== 'combat') installCombat(world)
    if (missing === 'spawning') addPoint(world, 'home', 9)
    else {
      installSpawning(world)
      addStart(world, addEntity(world), { position: [9, 0, 0] })
    }
    const player = addPlayer(world, addEntity(world), { id: 'a' })
    setCharacter(world, player, createCharacter())
    if (missing !== 'inventory') {
      for (const install of [installInteraction, installInventory, installDeathBags]) install(world)
      defineItem(world, 'key')
      giveItem(world, addInventory(world, getCharacter(world, player), { slots: 1 }), 'key')
    }
    const die = missing === 'combat' ? reportDeath : kill
    const dropped = record(world, BagDropped)
    die(world, player)
    step(world, 11)
    const reads = [isInPlay, getPosition, getLives, getSpawnProtection]
    expect(reads.map((get) => get(world, player))).toEqual([true, [9, 0, 0], 1, 2])
    expect(dropped).toHaveLength(missing === 'inventory' ? 0 : 1)
  })
})

test('a respawn moves a rider, and not the mount that it controls', () => {
  const world = createWorld()
  const Position = { x: [], y: [] }
  installCore(world, { seed: 1, positions: columnPositions(Position) })
  installRespawn(world, { delay: 0 })
  addRespawnPoint(world, addEntity(world), { id: 'camp', position: [9, 9] })
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  const [rider, mount] = [1, 2].map((x) => addCharacter(world, addEntity(world), { position: [x, 0] }))
  setCharacter(world, player, rider)
  setCharacter(world, rider, mount)
  reportDeath(world, player)
  respawn(world, player)
  expect(Position.x[rider]).toBe(9)
  expect(Position.x[mount]).toBe(2)
})
