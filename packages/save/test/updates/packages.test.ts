import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { hashWorld, saveWorld } from '../../src/index.ts'
import { load } from '../core-worlds.ts'
import { addHero, createGame } from './games.ts'

/** Core and combat alone, with the dead player `a` and the living `b`. */
function createDuel(): World {
  const world = createWorld()
  play.installCore(world, { seed: 1 })
  play.installCombat(world)
  for (const id of ['a', 'b']) {
    const player = play.addPlayer(world, addEntity(world), { id })
    const character = play.addCharacter(world, addEntity(world), { position: [0, 0, 0] })
    play.setCharacter(world, player, play.addHealth(world, character, { max: 100 }))
  }
  play.kill(world, play.findPlayer(world, 'a'))
  play.step(world, 2)
  return world
}

describe('a save from core and combat alone, under installGameplay', () => {
  it('gives the world that installing the others late gives', () => {
    const [late, loaded] = [createDuel(), createGame()]
    const { adapted } = load(loaded, saveWorld(late))
    const { installTeams, installInteraction, installInventory, installSpawning, installRespawn } = play
    for (const install of [installTeams, installInteraction, installInventory, installSpawning, installRespawn])
      install(late)
    play.installDeathBags(late)
    play.installLocks(late)
    expect(hashWorld(loaded)).toBe(hashWorld(late))
    expect(adapted).toMatchObject([
      { kind: 'backfill', name: 'teams.team', count: 2 },
      { kind: 'backfill', name: 'respawn.state', count: 2 },
    ])
  })

  it.each(['made anew', 'loaded in place'])('has a dead player that is %s wait, change teams and come back', (how) => {
    const world = createGame()
    play.addStart(world, addEntity(world), { position: [9, 0, 0] })
    play.setStableId(world, play.getStarts(world)[0], 'start')
    if (how === 'loaded in place') addHero(world)
    const phases: string[] = []
    play.on(world, play.RespawnStateChanged, ({ phase }) => void phases.push(phase))
    load(world, saveWorld(createDuel()))
    const player = play.findPlayer(world, 'a')
    expect(phases).toEqual(['dead'])
    expect(play.getTeam(world, player)).toBe('team.player')
    expect(play.setTeam(world, player, 'team.red').ok).toBe(true)
    play.step(world, 10)
    expect(play.respawn(world, player).ok).toBe(true)
  })
})

it('begins the wait of an AI that gets addRespawn when it is dead, and drops no bag', () => {
  const world = createGame({ coin: {} })
  const ogre = play.addHealth(world, play.addCharacter(world, addEntity(world), { position: [0, 0, 0] }), { max: 9 })
  play.giveItem(world, play.addInventory(world, ogre, { slots: 1 }), 'coin')
  play.kill(world, ogre)
  play.addRespawn(world, ogre)
  expect(play.getRespawnState(world, ogre)).toMatchObject({ phase: 'dead' })
  expect(play.countItems(world, ogre, 'coin')).toBe(1)
})
