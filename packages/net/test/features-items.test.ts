import * as play from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { must, named, reasonOf, record, Room, wasSent, type Member } from './features-room.ts'

const DIARY = 'secret.diary'

function dropBag(room: Room, owner: { character: number }): number {
  must(play.giveItem(room.server, owner.character, DIARY, 5))
  must(play.kill(room.server, owner.character))
  room.run()
  return play.getDeathBags(room.server, owner.character)[0].bag
}

const diariesIn = (holder: number, { world, local }: Member): number => play.countItems(world, local(holder), DIARY)

/** A prompt on a member's client, which must be the authority's too. */
function promptOf(room: Room, { world, local, player }: Member, target: number): play.Prompt {
  const prompt = play.getPrompt(world, local(player), local(target))
  expect(prompt).toEqual(play.getPrompt(room.server, player, target))
  return prompt
}

/** Why a member may not change an inventory, on its client and on the authority alike. */
function accessOf(room: Room, { world, local, player }: Member, holder: number): string {
  const reason = reasonOf(play.checkInventoryAccess(world, local(player), local(holder)))
  expect(reason).toBe(reasonOf(play.checkInventoryAccess(room.server, player, holder)))
  return reason
}

test('what a player carries is sent to nobody else', () => {
  const room = new Room()
  const [a, b] = [room.join('a'), room.join('b')]
  const heard = [a, b].map(({ world }) => record(world, play.InventoryChanged))
  must(play.giveItem(room.server, a.player, DIARY, 2, { traits: { page: 'my-hideout' } }))
  room.run()
  expect(play.getStacks(a.world, a.local(a.player))).toEqual(play.getStacks(room.server, a.player))
  expect(heard).toEqual([[{ holder: a.local(a.character), slots: [0] }], []])
  for (const secret of [DIARY, 'my-hideout'])
    expect([a, b, room.join(secret.slice(0, 2))].map((member) => wasSent(member, secret))).toEqual([true, false, false])
  expect(accessOf(room, b, a.player)).toBe('inventory.no-access')
})

test('a bag says "Take all" or "Not yours", is emptied on the authority, and then goes', async () => {
  const room = new Room()
  const [a, mate, enemy] = [room.join('a'), room.join('mate'), room.join('enemy', 'team.blue')]
  const bag = dropBag(room, a)
  expect(promptOf(room, mate, bag)).toMatchObject({ text: 'Take all', available: true })
  expect(promptOf(room, enemy, bag)).toMatchObject({ text: 'Not yours', available: false })
  expect(accessOf(room, enemy, bag)).toBe('respawn.no-access')
  const take = async ({ world, local, player }: Member): Promise<string> =>
    reasonOf(await room.answer(play.requestInteract(world, local(player), local(bag))))
  expect(await take(enemy)).toBe('respawn.no-access')
  const seen = enemy.local(bag)
  expect(await take(mate)).toBe('ok')
  expect(diariesIn(mate.player, mate)).toBe(5)
  expect(play.has(enemy.world, seen, play.deathBagsOf(enemy.world).DeathBag)).toBe(false)
  expect(wasSent(enemy, DIARY)).toBe(false)
})

test('of two who take all in one step, one gets it all', async () => {
  const room = new Room()
  const takers = [room.join('b'), room.join('c')]
  const bag = dropBag(room, room.join('a'))
  const asked = takers.map(({ world, local, player }) => play.requestInteract(world, local(player), local(bag)))
  expect((await room.answer(Promise.all(asked))).map(({ ok }) => ok)).toEqual([true, false])
  expect(takers.map((taker) => diariesIn(taker.player, taker))).toEqual([5, 0])
})

test("a bag's contents follow its owner's team, its owner's leaving, and its going public", () => {
  const room = new Room(undefined, { deathBags: { publicAfter: 1 } })
  const [a, red, blue] = [room.join('a'), room.join('red'), room.join('blue', 'team.blue')]
  const bag = dropBag(room, a)
  const seen = (): number[] => [red, blue].map((member) => diariesIn(bag, member))
  expect(seen()).toEqual([5, 0])
  must(play.setTeam(room.server, a.player, 'team.blue'))
  room.run()
  expect(seen()).toEqual([0, 5])
  removeEntity(room.server, a.player)
  room.run()
  expect(seen()).toEqual([0, 5])
  expect([red, blue].map((member) => promptOf(room, member, bag).text)).toEqual(['Not yours', 'Take all'])
  room.run(1)
  expect(seen()).toEqual([5, 5])
})

test("an AI's bag follows a team that it is given later", () => {
  const room = new Room()
  const { server } = room
  const a = room.join('a')
  const character = play.addHealth(server, play.addCharacter(server, addEntity(server)))
  const ai = play.addRespawn(server, addEntity(server))
  play.addInventory(server, character, { slots: 1 })
  play.setCharacter(server, ai, character)
  must(play.spawn(server, ai))
  const bag = dropBag(room, { character })
  expect(diariesIn(bag, a)).toBe(0)
  play.addTeam(server, ai, { team: 'team.red' })
  room.run()
  expect(diariesIn(bag, a)).toBe(5)
})

test('after a restart, one without a team may empty its own bag, and another may not', () => {
  const before = new Room()
  dropBag(before, before.join('a', ''))
  const room = new Room()
  must(loadWorld(room.server, saveWorld(before.server)))
  const player = play.findPlayer(room.server, 'a')
  const a = { ...room.connect(player), player, character: play.getCharacter(room.server, player) }
  const b = room.join('b', '')
  const [{ bag }] = play.getDeathBags(room.server, player)
  expect([a, b].map((member) => promptOf(room, member, bag).text)).toEqual(['Take all', 'Not yours'])
  expect(diariesIn(bag, a)).toBe(5)
  expect(wasSent(b, DIARY)).toBe(false)
})

test.for<[string, (room: Room, taker: Member) => unknown]>([
  ['interaction.out-of-range', ({ server }, { character }) => play.setPosition(server, character, [100, 0, 0])],
  ['core.out-of-play', ({ server }, { character }) => play.kill(server, character)],
  ['respawn.no-access', ({ server }, { player }) => play.setTeam(server, player, 'team.blue')],
])('a request from an old view of a bag is refused with %s', async ([reason, change]) => {
  const room = new Room()
  const b = room.join('b')
  const bag = dropBag(room, room.join('a'))
  const [{ id }] = play.getStacks(b.world, b.local(bag))
  const take = async (count: number): Promise<string> => {
    const me = b.local(b.player)
    return reasonOf(await room.answer(play.requestMoveStack(b.world, me, b.local(bag), id, me, { count })))
  }
  for (const count of [-5, 0, 1.5, NaN, Infinity, '3' as never, 2 ** 53]) expect(await take(count)).not.toBe('ok')
  expect(await take(1)).toBe('ok')
  change(room, b)
  expect(await take(1)).toBe(reason)
  expect(play.countItems(room.server, bag, DIARY)).toBe(4)
})

test("a chest's contents follow its lock and the access hooks", () => {
  const room = new Room((world) => {
    const chest = play.addInteractable(world, named(world, 'chest'), { text: 'Open', position: [1, 0, 0] })
    play.addLock(world, play.addInventory(world, chest, { slots: 2 }))
  })
  const { server } = room
  const chest = room.find('chest')
  must(play.giveItem(server, chest, DIARY, 5))
  const remove = play.addInventoryAccess(server, { maySee: (_, holder) => holder === chest || undefined })
  const a = room.join('a')
  expect(wasSent(a, DIARY)).toBe(false)
  expect(promptOf(room, a, chest).text).toBe('Locked')
  expect(accessOf(room, a, chest)).toBe('locks.locked')
  const seenAfter = (change: () => unknown): number => {
    change()
    room.run()
    return diariesIn(chest, a)
  }
  expect(seenAfter(() => must(play.operateLock(server, chest, 'unlock')))).toBe(5)
  expect(seenAfter(remove)).toBe(0)
  expect(seenAfter(() => play.addInventoryAccess(server, { maySee: () => true }))).toBe(5)
  expect(seenAfter(() => must(play.operateLock(server, chest, 'lock')))).toBe(0)
})

test("a drop's answer names the pickup by the client's id", async () => {
  const room = new Room()
  addEntity(room.server)
  const a = room.join('a')
  must(play.giveItem(room.server, a.player, 'gold', 5))
  const dropped = [room.server, a.world].map((world) => record(world, play.ItemDropped))
  const [{ id }] = play.getStacks(room.server, a.player)
  const { pickup } = must(await room.answer(play.requestDropStack(a.world, a.local(a.player), id)))
  expect(pickup).toBe(a.local(dropped[0][0].pickup))
  expect(promptOf(room, a, dropped[0][0].pickup).available).toBe(true)
  expect(dropped[1]).toEqual([])
})

test("a client's dry run gives new stacks ids of their own", () => {
  const room = new Room()
  const { world, local, player } = room.join('a')
  must(play.giveItem(room.server, player, 'gold', 60))
  room.run()
  const me = local(player)
  const before = play.getStacks(world, me)
  const after = play.dryRun(world, () => {
    must(play.splitStack(world, me, before[0].id, 10))
    must(play.giveItem(world, me, 'key.cellar'))
    return play.getStacks(world, me)
  })
  expect(after.map(({ count }) => count)).toEqual([50, 10, 1])
  expect(new Set(after.map(({ id }) => id)).size).toBe(3)
  expect(play.getStacks(world, me)).toEqual(before)
})
