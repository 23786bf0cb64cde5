import * as play from '@bitplay/gameplay'
import { expect, test } from 'vitest'
import { addRelevance } from '../src/index.ts'
import { must, named, record, Room, wasSent, type Member } from './features-room.ts'

const DIARY = 'secret.diary'

/** Two players of different teams. The first has a pack, in which is a pack with a diary. */
function createRoom() {
  const room = new Room((world) => {
    play.defineItem(world, 'pack', { holds: { grid: [2, 2] } })
    play.defineItem(world, 'rod', { size: [2, 1] })
    const chest = play.addInventory(world, named(world, 'chest'), { slots: 2 })
    play.addInventoryAccess(world, { maySee: (_, holder) => holder === chest || undefined })
  })
  const { server } = room
  const [a, b] = [room.join('a'), room.join('b', 'team.blue')]
  const givePack = (who: number): play.Stack => (
    must(play.giveItem(server, who, 'pack')),
    play.getStacks(server, who)[0]
  )
  const pack = givePack(a.player)
  must(play.giveItem(server, givePack(pack.contents!).contents!, DIARY))
  room.run()
  return { room, server, a, b, pack }
}

const diariesIn = (holder: number, { world, local }: Member): number => play.countItems(world, local(holder), DIARY)

test('only those who may see the holder are sent what its containers hold, worn or not', () => {
  const { room, server, a, b, pack } = createRoom()
  expect(diariesIn(a.player, a)).toBe(1)
  play.addEquipment(server, a.character, { slots: { back: ['pack'] }, carried: true })
  must(play.equipItem(server, a.player, pack.id))
  room.run()
  expect(diariesIn(a.player, a)).toBe(1)
  expect(play.getEquipment(b.world, b.local(a.player))).toEqual([
    { slot: 'back', id: pack.id, item: 'pack', traits: {} },
  ])
  expect(wasSent(b, DIARY)).toBe(false)
})

test('a container that changes hands is shown to its new holder at every depth, and to the old no more', () => {
  const { room, server, a, b, pack } = createRoom()
  const inner = play.getStacks(server, pack.contents!)[0].contents!
  must(play.moveStack(server, a.player, pack.id, b.player))
  room.run()
  expect(diariesIn(b.player, b)).toBe(1)
  expect(a.local(inner)).toBe(0)
})

test('a bag that becomes public shows what its containers hold', () => {
  const { room, server, a, b } = createRoom()
  must(play.kill(server, a.player))
  room.run()
  const { bag } = play.getDeathBags(server, a.player)[0]
  expect([diariesIn(bag, a), diariesIn(bag, b)]).toEqual([1, 0])
  play.write(server, bag, play.deathBagsOf(server).DeathBag, { isPublic: true })
  room.run()
  expect(diariesIn(bag, b)).toBe(1)
})

test('a relevance hook that hides a chest hides its containers', () => {
  const { room, server, a, b, pack } = createRoom()
  const chest = room.find('chest')
  addRelevance(server, (eid) => eid !== chest)
  must(play.moveStack(server, a.player, pack.id, chest))
  room.run()
  expect(wasSent(b, DIARY)).toBe(false)
})

test('a client drags within a pack, and hears of an item that only turned', async () => {
  const { room, server, a, pack } = createRoom()
  const [id] = must(play.giveItem(server, pack.contents!, 'rod', 1, { slot: 2 })).stacks
  must(play.moveStack(server, a.player, play.getStacks(server, pack.contents!)[0].id, a.player))
  must(play.moveStack(server, a.player, id, pack.contents!, { slot: 0 }))
  room.run()
  const [me, grid] = [a.local(a.player), a.local(pack.contents!)]
  const heard = record(a.world, play.InventoryChanged)
  const foretold = play.checkPlaceStack(a.world, grid, id, grid, { slot: 0, rotated: true })
  expect(await room.answer(play.requestPlaceStack(a.world, me, grid, id, grid, { slot: 0, rotated: true }))).toEqual(
    foretold,
  )
  expect(play.getStacks(a.world, grid)).toMatchObject([{ id, rotated: true }])
  expect(heard).toEqual([{ holder: grid, slots: [0] }])
})

test("a pack that a player wears is hidden along with its character's inventory", () => {
  const { room, server, a, b, pack } = createRoom()
  let isOpen = true
  play.addInventoryAccess(server, { maySee: () => isOpen || undefined })
  play.addEquipment(server, a.player, { slots: { back: ['pack'] }, carried: true })
  must(play.equipItem(server, a.player, pack.id))
  room.run(1)
  expect(diariesIn(pack.contents!, b)).toBe(1)
  isOpen = false
  play.refreshAudiences(server, a.character)
  room.run()
  expect(diariesIn(pack.contents!, b)).toBe(0)
})
