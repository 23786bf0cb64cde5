import * as bp from '@bitplay/core'
import { addEntity } from 'bitecs'
import { expect, it } from 'vitest'
import { addRelevance } from '../src/index.ts'
import { fail, logSight, Room, Whispered } from './room.ts'

it("never puts the seed, unsent tables or others' secrets on the wire", () => {
  const room = new Room()
  const { world } = room
  const [owner, other] = [room.join('a'), room.join('b')]
  const pet = room.spawn()
  room.insiders.add(owner.player)
  bp.setOwner(world, pet, owner.player)
  bp.attach(world, pet, room.Diary, { text: 'secret-diary' })
  bp.addRow(world, pet, room.Pages, { text: 'secret-page' })
  bp.attach(world, pet, room.Plan, { text: 'secret-plan' })
  bp.attach(world, pet, room.Unsent, { text: 'secret-unsent' })
  bp.writeResource(world, room.Orders, { text: 'secret-orders' })
  bp.emit(world, Whispered, { to: owner.player, text: 'secret-whisper' })
  const late = room.join('c')
  bp.write(world, pet, room.Diary, { text: 'secret-change' })
  room.tick()
  expect(owner.wire.match(/(?<=secret-)[a-z]+/g)?.sort()).toEqual([
    'change',
    'diary',
    'orders',
    'page',
    'plan',
    'whisper',
  ])
  expect(other.wire + late.wire).not.toContain('secret')
})

it('tells debug mode of a hook whose yes is not true, which counts as no', () => {
  const room = new Room()
  addRelevance(room.world, () => 1 as unknown as boolean)
  room.spawn()
  expect(() => (room.join('a'), room.tick(), room.tick())).toThrow('relevance hook answered 1, not true')
})

it("moves an owner's state with the character that carries it", () => {
  const room = new Room()
  const { world } = room
  const guests = [room.join('a'), room.join('b')]
  const [body, bag] = [bp.addCharacter(world, addEntity(world)), room.spawn()]
  bp.setOwner(world, bag, body)
  bp.attach(world, bag, room.Diary)
  const readersUnder = (controller: number): boolean[] => {
    bp.setCharacter(world, controller, body)
    room.tick()
    return guests.map((guest) => bp.has(guest.world, guest.local(bag), guest.Diary))
  }
  expect(readersUnder(guests[0].player)).toEqual([true, false])
  expect(readersUnder(guests[1].player)).toEqual([false, true])
  expect(readersUnder(addEntity(world))).toEqual([false, false])
})

it('asks predicates again after refreshAudiences', () => {
  const room = new Room()
  const eid = bp.attach(room.world, addEntity(room.world), room.Plan, { text: 'go' })
  const guest = room.join('a')
  room.insiders.add(guest.player)
  bp.refreshAudiences(room.world)
  room.tick()
  expect(bp.read(guest.world, guest.local(eid), guest.Plan).text).toBe('go')
  room.insiders.clear()
  bp.refreshAudiences(room.world, eid)
  room.tick()
  expect(guest.local(eid)).toBe(0)
})

it('shows only relevant entities, whole on their return, and points references at them meanwhile at 0', () => {
  const room = new Room()
  const far = room.spawn({ name: 'far' })
  const near = room.spawn({ name: 'near', friend: far })
  const guest = room.join('a')
  const log = logSight(guest)
  const friend = (): number => guest.stats(guest.local(near)).friend
  const remove = addRelevance(room.world, (eid) => eid === near)
  bp.write(room.world, far, room.Stats, { name: 'moved' })
  room.tick()
  expect(friend()).toBe(0)
  expect(guest.wire.includes('moved')).toBe(false)
  expect(bp.getPlayerId(guest.world, bp.getLocalPlayer(guest.world))).toBe('a')
  remove()
  room.tick()
  expect(guest.stats(friend()).name).toBe('moved')
  expect(log).toEqual(['+far', '+near', '-far', '+moved'])
})

it("comes round to unchanged entities, and keeps a level's entity while it is out of sight", () => {
  const room = new Room({ relevanceChecks: 1 })
  room.spawn({ level: 3 }, 'rock')
  let isNear = false
  addRelevance(room.world, () => isNear)
  const guest = room.join('a', (game) => game.spawn({}, 'rock'))
  const rock = bp.findByStableId(guest.world, 'rock')
  expect(bp.has(guest.world, rock, guest.Stats)).toBe(false)
  isNear = true
  room.tick(2)
  expect(guest.stats(rock).level).toBe(3)
})

it('hides what a throwing hook was asked about, sends the rest, and throws from the step', () => {
  const room = new Room()
  const guest = room.join('a')
  const [bad, good] = [room.spawn(), room.spawn()]
  addRelevance(room.world, (eid) => eid !== bad || fail('hook'))
  expect(() => room.tick()).toThrow('hook')
  expect(guest.local(bad) > 0).toBe(false)
  expect(guest.local(good) > 0).toBe(true)
})
