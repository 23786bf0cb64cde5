import { handleOf, parent } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { decodeSave } from '../../src/format/decode.ts'
import { checkImportPlayer, diffWorlds, exportPlayer, saveWorld } from '../../src/index.ts'
import { bareWorld, load, named } from '../core-worlds.ts'
import { arrive, gameAt, join, move, ownedBy } from './worlds.ts'

describe('an export', () => {
  it('brings what the player controls and owns, and no reference to anything else', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    const { player, character } = join(a.world)
    const [pet, rock] = [ownedBy(a.world, character, 'pet'), named(a.world, 'rock')]
    play.attach(a.world, ownedBy(a.world, pet, 'bone'), a.Thing, { friend: rock })
    play.attach(a.world, pet, a.Thing, { friend: player, note: 'Rex', extra: { tricks: ['sit'] } })
    for (const u8 of [3, 1, 2]) play.addRow(a.world, pet, a.Part, { u8, friend: pet })
    play.setOwner(a.world, join(a.world, 'bob').player, player)
    named(b.world, 'rock')

    const result = arrive(b.world, exportPlayer(a.world, character))
    const [there, bone] = ['pet', 'bone'].map((id) => play.findByStableId(b.world, id))
    expect(result).toEqual({ ok: true, player: result.player, playerId: 'ann', number: 1, unknown: [], loaded: 4 })
    expect(play.getPlayers(b.world)).toEqual([result.player])
    expect(play.getOwner(b.world, there)).toBe(play.getCharacter(b.world, result.player))
    expect(play.read(b.world, there, b.Thing)).toMatchObject({
      friend: result.player,
      note: 'Rex',
      extra: { tricks: ['sit'] },
    })
    expect(play.getRows(b.world, there, b.Part).map((row) => [b.Part.u8[row], b.Part.friend[row]])).toEqual([
      [3, there],
      [1, there],
      [2, there],
    ])
    expect([play.getOwner(b.world, bone), b.Thing.friend[bone]]).toEqual([there, 0])
  })

  it('has the maximum health that the stats of its new world give, as a loaded save has', () => {
    const [blessed, plain, updated] = [gameAt(0).world, gameAt(0).world, gameAt(0).world]
    const maxIn = (world: World) =>
      play.combatOf(world).Health.max[play.getCharacter(world, play.findPlayer(world, 'ann'))]
    play.addStatSource(blessed, (_eid, stat) => (stat === 'maxHealth' ? 50 : 0))
    join(blessed)
    load(updated, saveWorld(blessed))
    move(blessed, plain)
    expect([maxIn(updated), maxIn(plain)]).toEqual([100, 100])
    move(plain, blessed)
    expect(maxIn(blessed)).toBe(150)
  })

  it('brings parts, but like a save not those of an entity that is being destroyed', () => {
    const [a, b] = [bareWorld(), bareWorld()]
    const [PartA, PartB] = [a, b].map((world) =>
      play.createComponent(world, 'game.part', { of: parent(), size: play.u8() }),
    )
    const player = play.addPlayer(a, addEntity(a), { id: 'ann' })
    const partOf = (of: number, size: number) => play.attach(a, addEntity(a), PartA, { of, size })
    partOf(partOf(player, 1), 2)
    const going = partOf(player, 3)
    partOf(going, 4)
    const [bytes, save] = play.batch(a, () => (play.destroy(a, going), [exportPlayer(a, player), saveWorld(a)]))
    expect(decodeSave(save).serials).toHaveLength(3)
    const arrived = arrive(b, bytes).player
    const parts = handleOf(b, PartB).list()
    expect(parts.map((eid) => play.read(b, eid, PartB))).toEqual([
      { of: arrived, size: 1 },
      { of: parts[0], size: 2 },
    ])
  })

  it('brings items and equipment, under stack ids that nothing else has', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    for (const [{ world }, id] of [
      [a, 'ann'],
      [b, 'bob'],
    ] as const) {
      const { player, character } = join(world, id)
      play.addEquipment(world, character, { slots: { body: ['armour'] } })
      play.giveItem(world, player, 'vest')
      play.equipItem(world, player, play.getStacks(world, player)[0].id)
      play.giveItem(world, player, 'gold', 25)
    }
    const bob = play.findPlayer(b.world, 'bob')
    const idsOf = (who: number) =>
      [...play.getStacks(b.world, who), ...play.getEquipment(b.world, who)].map(({ id }) => id)
    const before = idsOf(bob)
    const ann = move(a.world, b.world)
    play.giveItem(b.world, ann, 'vest')
    expect([play.countItems(b.world, ann, 'gold'), play.getStat(b.world, ann, 'armour')]).toEqual([25, 5])
    expect(idsOf(bob)).toEqual(before)
    expect(new Set([...idsOf(ann), ...before]).size).toBe(9)
  })

  it.each([
    [true, true],
    [true, false],
    [false, true],
  ])('keeps positions, with the host keeping them: %s, then %s', (...hosted) => {
    const [a, b] = hosted.map((isHosted) =>
      gameAt(0, { core: { positions: isHosted ? play.columnPositions({ x: [], y: [], z: [] }) : undefined } }),
    )
    play.setPosition(a.world, ownedBy(a.world, join(a.world).player, 'cart'), [7, 8, 9])
    const ann = move(a.world, b.world)
    expect(play.getPosition(b.world, ann)).toEqual([1, 0, 2])
    expect(play.getPosition(b.world, play.findByStableId(b.world, 'cart'))).toEqual([7, 8, 9])
    expect(play.findNear(b.world, [1, 0, 2], 1)).toEqual([play.getCharacter(b.world, ann)])
  })

  it("tells nothing of the world's seed or resources", () => {
    const { world, Rules } = gameAt(0, { core: { seed: 'a secret seed' } })
    play.writeResource(world, Rules, { note: 'a secret plan' })
    const bytes = exportPlayer(world, join(world).player)
    expect(Buffer.from(bytes).includes('a secret')).toBe(false)
    expect(decodeSave(bytes, 'export').random).toEqual([0, 0, 0, 0])
  })

  it('can be made by a listener in the middle of a step', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    play.addZone(a.world, addEntity(a.world), { position: [1, 0, 2], radius: 1 })
    play.giveItem(a.world, join(a.world).player, 'gold', 3)
    play.on(a.world, play.ZoneEntered, () => move(a.world, b.world))
    play.step(a.world, 1)
    expect(play.getPlayers(a.world)).toEqual([])
    expect(play.countItems(b.world, play.findPlayer(b.world, 'ann'), 'gold')).toBe(3)
  })
})

describe('the receiving world', () => {
  function busyGame() {
    const game = gameAt(50)
    const { world } = game
    const bob = join(world, 'bob').player
    play.writeResource(world, game.Rules, { friend: bob, dueAt: 60 })
    play.applyEffect(world, bob, { effect: 'effect.poison', duration: 3, damage: 1 })
    play.queueDamage(world, bob, { amount: 7 })
    play.queueBlast(world, { position: [1, 0, 2], radius: 1, amount: 5, source: bob })
    play.addDoor(world, named(world, 'gate'), { position: [9, 0, 9] })
    play.operateDoor(world, play.findByStableId(world, 'gate'), 'open')
    play.random(world)
    return game
  }

  it('is as it would have been, once the newcomer has left', () => {
    const [a, visited, control] = [gameAt(3), busyGame(), busyGame()]
    const { player } = join(a.world)
    play.queueBlast(a.world, { position: [1, 0, 2], radius: 5, amount: 50, source: player })
    play.removePlayer(visited.world, move(a.world, visited.world))
    // So that it remembers the same number.
    const visitor = join(control.world).player
    exportPlayer(control.world, visitor)
    play.removePlayer(control.world, visitor)
    expect(diffWorlds(visited.world, control.world)).toBeUndefined()
  })

  it('deals the hits that were queued on either side', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    const bob = join(b.world, 'bob').player
    play.queueDamage(b.world, bob, { amount: 7 })
    play.queueDamage(a.world, join(a.world).player, { amount: 20 })
    play.queueDamage(a.world, join(a.world, 'cy').player, { amount: 30 })
    const ann = move(a.world, b.world)
    play.step(b.world, 0)
    expect([ann, bob].map((who) => play.getHealth(b.world, who))).toEqual([80, 93])
  })

  it('tells watchers and state listeners of the newcomer, but gives it nothing as a new player', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    play.setTeam(a.world, join(a.world).player, 'team.red')
    const heard: unknown[] = []
    play.watch(b.world, play.coreOf(b.world).Player, {
      enter: (eid) => void heard.push(play.getPosition(b.world, eid)),
    })
    play.on(b.world, play.TeamChanged, ({ team }) => heard.push(team))
    move(a.world, b.world)
    expect(heard).toEqual([[1, 0, 2], 'team.red'])
  })

  it('keeps its own stable ids and respawn points, and takes the things that had them without', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    const furnish = (world: World, eid: number, gold: number) => {
      play.addRespawnPoint(world, eid, { id: 'bed', position: [gold, 0, 0] })
      play.addInventory(world, eid, { slots: 1 })
      play.giveItem(world, eid, 'gold', gold)
      return eid
    }
    const { player } = join(a.world)
    furnish(a.world, ownedBy(a.world, player, 'hut'), 5)
    ownedBy(a.world, player, 'boat')
    const hut = furnish(b.world, named(b.world, 'hut'), 2)

    const { adapted, player: ann } = arrive(b.world, exportPlayer(a.world, player))
    const [newcomer, boat] = handleOf(b.world, play.coreOf(b.world).Owned).list()
    expect(adapted?.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['clash core.stable-id', 'clash respawn.point'])
    expect(['hut', 'boat'].map((id) => play.findByStableId(b.world, id))).toEqual([hut, boat])
    expect(handleOf(b.world, play.respawnOf(b.world).RespawnPoint).list()).toEqual([hut])
    expect([hut, newcomer].map((eid) => play.countItems(b.world, eid, 'gold'))).toEqual([2, 5])
    expect(play.getOwner(b.world, newcomer)).toBe(ann)
    expect(load(gameAt(0).world, saveWorld(b.world)).loaded).toBe(5)
  })

  it('returns the bag that the player had left in it', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    const { player } = join(a.world)
    play.giveItem(a.world, player, 'gold', 5)
    play.kill(a.world, player)
    expect(play.getDeathBags(b.world, move(a.world, b.world))).toEqual([])
    expect(play.getDeathBags(a.world, move(b.world, a.world))).toHaveLength(1)
  })

  it('hears of nobody leaving a zone that arrives without its occupants', () => {
    const [a, b] = [gameAt(0), gameAt(0)]
    play.addZone(a.world, ownedBy(a.world, join(a.world).player, 'aura'), { position: [1, 0, 2], radius: 1 })
    join(a.world, 'bob')
    play.step(a.world, 0)
    const left: unknown[] = []
    play.on(b.world, play.ZoneLeft, (event) => left.push(event))
    const ann = move(a.world, b.world)
    play.step(b.world, 0)
    expect(play.getOccupants(b.world, play.findByStableId(b.world, 'aura'))).toEqual([play.getCharacter(b.world, ann)])
    expect(left).toEqual([])
  })
})

describe('an export from an older game', () => {
  function versionOne() {
    const world = createWorld()
    play.installCore(world)
    play.installInteraction(world)
    play.installInventory(world)
    play.defineItem(world, 'coin', { maxStack: 60 })
    play.defineItem(world, 'relic')
    const player = play.addPlayer(world, addEntity(world), { id: 'ann' })
    play.addInventory(world, player, { slots: 4 })
    play.giveItem(world, player, 'coin', 50)
    play.giveItem(world, player, 'relic')
    play.attach(world, player, play.createComponent(world, 'game.rope', { centimetres: play.u16() }), {
      centimetres: 250,
    })
    play.attach(world, player, play.createComponent(world, 'game.gone', {}))
    return exportPlayer(world, player)
  }

  function versionTwo() {
    const { world } = gameAt(0)
    play.defineItem(world, 'penny', { maxStack: 30, formerly: ['coin'] })
    const migrate = (old: Record<string, unknown>) => ({ metres: Number(old.centimetres) / 100 })
    return { world, Rope: play.createComponent(world, 'game.rope', { metres: play.f32() }, { version: 2, migrate }) }
  }

  it('is migrated and adapted, and lists what the game does not know', () => {
    const { world, Rope } = versionTwo()
    const { player, unknown, adapted } = arrive(world, versionOne())
    expect(unknown.map(({ name }) => name)).toEqual(['game.gone', 'relic'])
    expect(adapted?.map(({ kind }) => kind)).toEqual(['backfill', 'backfill', 'renamed item', 'split stack'])
    expect(play.getStacks(world, player).map(({ item, count }) => `${count} ${item}`)).toEqual([
      '30 penny',
      '1 relic',
      '20 penny',
    ])
    expect([Rope.metres[player], play.getTeam(world, player)]).toEqual([2.5, 'team.player'])
  })

  it('is previewed by the check, which makes nothing', () => {
    const { world } = versionTwo()
    expect(checkImportPlayer(world, versionOne())).toMatchObject({
      ok: true,
      playerId: 'ann',
      number: 1,
      loaded: 1,
      unknown: [{}, {}],
    })
    expect(getAllEntities(world)).toEqual([])
    expect(arrive(world, versionOne()).number).toBe(1)
  })
})
