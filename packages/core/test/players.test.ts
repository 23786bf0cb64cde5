import * as core from '@bitplay/core'
import { addCharacter, addPlayer, getCharacter, getPlayer, setCharacter, setOwner } from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { addEntities, newWorld, refusal } from './helpers.ts'

function setUp(options?: core.CoreOptions) {
  const world = newWorld(options)
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  const character = addCharacter(world, addEntity(world), { position: [1, 2, 3] })
  setCharacter(world, player, character)
  return { world, player, character }
}

test('a shot leads to its player through weapon and character, until one of them goes', () => {
  const { world, player, character } = setUp()
  const [gun, shot] = addEntities(world, 2)
  setOwner(world, gun, character)
  setOwner(world, shot, gun)
  expect(getPlayer(world, shot)).toEqual(player)
  expect(core.getPlayerId(world, shot)).toBe('a')
  removeEntity(world, gun)
  setOwner(world, addEntity(world), character)
  expect(getPlayer(world, shot)).toBe(0)
  expect(core.getOwner(world, shot)).toBe(0)
})

test('no entity comes to own or control what it belongs to', () => {
  const { world, player, character } = setUp()
  const pet = addEntity(world)
  setOwner(world, pet, character)
  const circles = [
    setOwner(world, pet, pet),
    setOwner(world, character, pet),
    setOwner(world, player, pet),
    setCharacter(world, pet, character),
  ]
  for (const result of circles) expect(result).toMatchObject(refusal('core.circle'))
  expect(core.getController(world, character)).toBe(player)
})

test('a circle written directly leads to no player', () => {
  const world = newWorld()
  for (const eid of addEntities(world, 2)) core.attach(world, eid, core.coreOf(world).Owned, { owner: 3 - eid })
  expect(getPlayer(world, 1)).toBe(0)
})

test('a character has one controller, which may be itself', () => {
  const { world, player, character } = setUp()
  expect(setCharacter(world, character, character).ok).toBe(true)
  expect(getCharacter(world, player)).toBe(0)
  expect(getPlayer(world, character)).toBe(0)
  expect(core.getController(world, character)).toBe(character)
})

test("a player does not get the character that reuses its old one's id", () => {
  const { world, player, character } = setUp()
  removeEntity(world, character)
  expect(addCharacter(world, addEntity(world))).toBe(character)
  expect(getCharacter(world, player)).toBe(0)
  expect(core.isInPlay(world, player)).toBe(false)
})

test('actions refuse missing entities, other things than characters, and clients', () => {
  const { world, player, character } = setUp()
  expect(setOwner(world, character, 99)).toMatchObject(refusal('core.no-entity'))
  expect(setCharacter(world, NaN, character)).toMatchObject(refusal('core.no-entity'))
  expect(setCharacter(world, player, addEntity(world))).toMatchObject(refusal('core.no-character'))
  expect(core.setInPlay(world, player, 0 as never)).toMatchObject(refusal('core.bad-argument'))
  const client = setUp({ authority: false }).world
  for (const result of [setOwner(client, 1, 2), setCharacter(client, 1, 2), core.setInPlay(client, 2, false)]) {
    expect(result).toMatchObject(refusal('core.not-authority'))
  }
})

test('player ids and stable ids are unique, and follow rollbacks and removals', () => {
  const { world, player } = setUp()
  const other = addEntity(world)
  core.setStableId(world, player, 'hero')
  core.setLocalPlayer(world, player)
  expect(() => addPlayer(world, other, { id: 'a' })).toThrow('another player has the id "a"')
  expect(() => core.setStableId(world, other, 'hero')).toThrow('has the id "hero" already')
  expect(() => core.setLocalPlayer(world, other)).toThrow('is no player')
  core.dryRun(world, () => {
    core.setStableId(world, player, 'villain')
    core.setStableId(world, addPlayer(world, other, { id: 'b' }), 'hero')
  })
  const found = () => [core.findPlayer(world, 'a'), core.findByStableId(world, 'hero'), core.getLocalPlayer(world)]
  expect(found()).toEqual([player, player, player])
  expect(core.findPlayer(world, 'b')).toBe(0)
  expect(core.getStableId(world, player)).toBe('hero')
  removeEntity(world, player)
  addPlayer(world, other, { id: 'b' })
  addPlayer(world, addEntity(world), { id: 'c' })
  expect(found()).toEqual([0, 0, 0])
  expect(core.getPlayers(world)).toEqual([other, player])
})

test('only the default size of a character is scaled', () => {
  const world = newWorld({ unitsPerMetre: 100 })
  const eid = addCharacter(world, addEntity(world), { eyeHeight: 7 })
  expect(core.read(world, eid, core.coreOf(world).Character)).toEqual({ radius: 40, eyeHeight: 7, inPlay: true })
})

test('where a character left play outlives it, and resizing does not bring it back', () => {
  const { world, player, character } = setUp()
  expect(core.getLeftPlayPosition(world, player)).toBeUndefined()
  core.setInPlay(world, player, false)
  addCharacter(world, character, { radius: 1 })
  expect(core.isInPlay(world, character)).toBe(false)
  removeEntity(world, character)
  const next = addCharacter(world, addEntity(world))
  setCharacter(world, player, next)
  expect(core.getLeftPlayPosition(world, next)).toEqual([1, 2, 3])
})

test("a state call's error says when the character or the controller has the component", () => {
  const world = newWorld()
  const [player, character, other] = addEntities(world, 3)
  core.setCharacter(world, player, core.addCharacter(world, character))
  const [Wand, Score] = ['game.wand', 'game.score'].map((name) => core.createComponent(world, name, {}))
  core.attach(world, character, Wand)
  core.attach(world, player, Score)
  expect(() => core.read(world, player, Wand)).toThrow(`has no game.wand, but its character ${character} has`)
  expect(() => core.write(world, character, Score, {})).toThrow(`but its controller ${player} has: see getController`)
  expect(() => core.edit(world, other, Wand)).toThrow(/has no game.wand$/)
})

test("a character's default size is in metres, and a given one in the host's unit", () => {
  const world = newWorld({ unitsPerMetre: 10 })
  const sizeOf = (options?: core.CharacterOptions) =>
    core.read(world, addCharacter(world, addEntity(world), options), core.coreOf(world).Character)
  expect(sizeOf()).toMatchObject({ radius: 4, eyeHeight: 16 })
  expect(sizeOf({ radius: 2, eyeHeight: 3 })).toMatchObject({ radius: 2, eyeHeight: 3 })
})
