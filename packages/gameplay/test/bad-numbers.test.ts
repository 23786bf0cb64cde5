import { addEntity, createWorld } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as play from '../src/index.ts'

function createGame(moves: play.CoreSettings['moves'] = 'anytime') {
  const world = createWorld()
  const parts = play.installGameplay(world, { core: { seed: 1, moves }, respawn: { delay: 1, waveInterval: 2 } })
  const start = play.addStart(world, addEntity(world), { position: [5, 0, 5] })
  const { character } = play.createPlayer(world, { id: 'a' })
  play.defineItem(world, 'coin')
  play.giveItem(world, character, 'coin')
  play.spawn(world, character)
  const poison = (eid: number, axis: 'x' | 'y' | 'z' | 'yaw', value: number) => {
    play.edit(world, eid, parts.core.Transform)
    parts.core.Transform[axis][eid] = value
  }
  return { world, parts, start, character, poison }
}

describe.each([NaN, Infinity, -Infinity])('with %d in a Transform', (value) => {
  it('a death is whole: a bag drops where the life began, and the player waits and comes back', () => {
    const { world, parts, character, poison } = createGame()
    const bags: unknown[] = []
    play.on(world, play.BagDropped, ({ position }) => bags.push(position))
    poison(character, 'x', value)
    expect(play.kill(world, character).ok).toBe(true)
    expect([play.isAwaitingRespawn(world, character), bags]).toEqual([true, [[5, 0, 5]]])
    play.step(world, 2)
    expect([play.isAlive(world, character), parts.core.Transform.x[character]]).toEqual([true, 5])
  })

  it('a character is nowhere, so it reaches nothing and drops nothing', () => {
    const { world, character, poison } = createGame()
    const lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: [90, 0, 0] })
    poison(character, 'z', value)
    expect(play.getPosition(world, character)).toBeUndefined()
    expect(play.interact(world, character, lever)).toMatchObject({ reason: 'interaction.out-of-range' })
    const [{ id }] = play.getStacks(world, character)
    expect(play.dropStack(world, character, id)).toMatchObject({ reason: 'inventory.no-place' })
  })

  it('a start is not used, and a heading counts as 0', () => {
    const { world, parts, start, character, poison } = createGame()
    poison(start, 'yaw', value)
    expect([play.spawn(world, character).ok, parts.core.Transform.yaw[character]]).toEqual([true, 0])
    poison(start, 'y', value)
    expect(play.spawn(world, character)).toMatchObject({ reason: 'spawning.no-place' })
    expect(play.getStableId(world, (play.setStableId(world, start, 'start'), start))).toBe('start')
  })

  it('a respawn point is left out until it is given a place again', () => {
    const { world, character, poison } = createGame()
    poison(play.addRespawnPoint(world, addEntity(world), { id: 'bed', position: [1, 0, 1] }), 'x', value)
    expect(play.getSelectableRespawnPoints(world, character)).toEqual([])
    expect(play.setRespawnPoint(world, 'bed', { position: [2, 0, 2] }).ok).toBe(true)
    expect(play.getSelectableRespawnPoints(world, character)).toMatchObject([{ id: 'bed' }])
  })

  it('searches find a character again once a short move has mended its height', () => {
    const { world, character, poison } = createGame('announced')
    poison(character, 'y', value)
    play.step(world, 0)
    expect(play.isFree(world, [5, 0, 5], 1)).toBe(true)
    play.setPosition(world, character, [5.1, 0, 5])
    expect(play.isFree(world, [5, 0, 5], 1)).toBe(false)
  })
})

it("a door's delay of NaN holds up no other deadline", () => {
  const { world, parts, character } = createGame()
  const door = play.addDoor(world, addEntity(world), { position: [0, 0, 0], motion: { kind: 'slide', duration: 0 } })
  play.edit(world, door, parts.locks.Door)
  parts.locks.Door.autoCloseDelay[door] = NaN
  play.operateDoor(world, door, 'open')
  play.kill(world, character)
  play.step(world, 2)
  expect(play.isAlive(world, character)).toBe(true)
})

describe.each([NaN, Infinity, -Infinity])('with %d in Health', (value) => {
  it('health can be set, whatever the maximum', () => {
    const { world, parts, character } = createGame()
    play.edit(world, character, parts.combat.Health)
    parts.combat.Health.max[character] = value
    play.setHealth(world, character, 30)
    expect(play.getHealth(world, character)).toBe(30)
  })

  it("a dead body's maximum still follows its stat", () => {
    const { world, parts, character } = createGame()
    play.kill(world, character)
    play.edit(world, character, parts.combat.Health)
    parts.combat.Health.current[character] = value
    play.addStatSource(world, (_eid, stat) => (stat === 'maxHealth' ? 20 : 0))
    play.step(world, 0)
    expect(parts.combat.Health.max[character]).toBe(120)
  })
})
