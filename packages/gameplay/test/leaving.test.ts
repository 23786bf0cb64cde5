import { addEntity, createWorld, entityExists } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as play from '../src/index.ts'

function createGame() {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true } })
  play.defineItem(world, 'gold', { maxStack: 100 })
  const join = (id: string, team = 'team.red') => {
    const joined = play.createPlayer(world, { id, team })
    play.setPosition(world, joined.player, [0, 0, 0])
    return joined
  }
  const addOwned = (owner: number): number => {
    const eid = addEntity(world)
    play.setOwner(world, eid, owner)
    return eid
  }
  const remaining = (...entities: number[]) => entities.filter((eid) => entityExists(world, eid))
  return { world, join, addOwned, remaining, ...join('a') }
}

describe('removePlayer', () => {
  test.each(['player', 'character'] as const)('of a %s takes both out, with all that they own', (who) => {
    const game = createGame()
    const { world, player, character, addOwned, remaining } = game
    const [gun, brain] = [addOwned(character), addOwned(player)]
    const pet = play.addCharacter(world, addEntity(world))
    play.setCharacter(world, brain, pet)
    const collar = addOwned(pet)
    const shot = addEntity(world)
    play.attributeTo(world, shot, gun)
    expect(play.removePlayer(world, game[who])).toEqual({ ok: true })
    expect(remaining(player, character, gun, brain, pet, collar, shot)).toEqual([shot])
  })

  test('leaves another player and the vehicle that this one has borrowed', () => {
    const { world, player, join, addOwned, remaining } = createGame()
    const b = join('b')
    const sword = addOwned(b.character)
    for (const eid of [b.player, b.character]) play.setOwner(world, eid, player)
    play.removePlayer(world, player)
    expect(remaining(player, b.player, b.character, sword)).toEqual([b.player, b.character, sword])
    expect(play.isInPlay(world, b.player)).toBe(true)
  })

  test('cancels a hold while listeners can still tell whose it was, and is no death', () => {
    const { world, player } = createGame()
    const heard: unknown[] = []
    play.on(world, play.HoldCancelled, (event) => heard.push(play.getPlayerId(world, event.who)))
    for (const kind of ['combat', 'respawn']) play.on(world, kind, () => heard.push(kind))
    play.giveItem(world, player, 'gold')
    play.interact(
      world,
      player,
      play.addInteractable(world, addEntity(world), { text: 'Dig', position: [1, 0, 0], holdDuration: 1 }),
    )
    play.removePlayer(world, player)
    play.step(world, 60)
    expect(heard).toEqual(['a'])
  })

  test('leaves its bag to its team, and to itself when it comes back', () => {
    const { world, player, join } = createGame()
    const [friend, enemy] = [join('b').player, join('c', 'team.blue').player]
    play.giveItem(world, player, 'gold', 5)
    play.kill(world, player)
    const [{ bag }] = play.getDeathBags(world, player)
    play.removePlayer(world, player)
    const mayTake = (who: number): boolean => play.checkTakeAll(world, who, bag).ok
    expect([friend, enemy].map(mayTake)).toEqual([true, false])
    expect(mayTake(join('a', 'team.green').player)).toBe(true)
  })

  test('is called off by a rollback', () => {
    const { world, player, character, remaining } = createGame()
    play.dryRun(world, () => play.removePlayer(world, player))
    play.step(world, 1)
    expect(remaining(player, character)).toHaveLength(2)
    expect(play.isInPlay(world, player)).toBe(true)
  })

  test('refuses what a player only owns, what is gone, and a client', () => {
    const { world, player, addOwned } = createGame()
    expect(play.removePlayer(world, addOwned(player))).toMatchObject({ reason: 'core.no-player' })
    expect(play.removePlayer(world, 999)).toMatchObject({ reason: 'core.no-entity' })
    const client = createWorld()
    play.installCore(client, { authority: false })
    const mirrored = play.addPlayer(client, addEntity(client), { id: 'a' })
    expect(play.removePlayer(client, mirrored)).toMatchObject({ reason: 'core.not-authority' })
  })
})
