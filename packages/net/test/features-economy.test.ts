import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { expect, test } from 'vitest'
import { DT, must, Room, wasSent } from './features-room.ts'

function createRoom() {
  const room = new Room((world) => {
    economy.installEconomy(world)
    play.defineItem(world, 'ore', { maxStack: 10 })
    play.defineItem(world, 'sword')
    economy.defineRecipe(world, 'sword', {
      costs: [play.itemCost('ore', 3)],
      rewards: [play.itemReward('sword')],
      seconds: 1,
    })
  })
  const [a, b, c] = ['a', 'b', 'c'].map((id) => {
    const member = room.join(id)
    const heard: string[] = []
    for (const event of [economy.TradeInvited, economy.TradeCompleted, economy.CraftFinished])
      play.on(member.world, event, () => heard.push(event.name))
    return { ...member, me: play.getLocalPlayer(member.world), heard }
  })
  must(play.giveItem(room.server, a.player, 'ore', 5, { traits: { mark: 'a-hallmark' } }))
  room.run(4 * DT)
  return { room, a, b, c }
}

const firstStack = (world: World, who: number) => play.getStacks(world, who)[0].id

test('both traders see the offers and hear the outcome, and nobody else does', async () => {
  const { room, a, b, c } = createRoom()
  await room.answer(economy.requestInviteToTrade(a.world, a.me, a.local(b.player)))
  const [inviter] = economy.getTradeInvites(b.world, b.me)
  expect(await room.answer(economy.requestInviteToTrade(b.world, b.me, inviter))).toEqual({ ok: true, opened: true })
  must(await room.answer(economy.requestOfferStack(a.world, a.me, firstStack(a.world, a.me), 2)))
  const { theirs, revision } = economy.getTrade(b.world, b.me)!
  expect(theirs.offer).toMatchObject([{ item: 'ore', count: 2, traits: { mark: 'a-hallmark' } }])
  expect(economy.getTrade(c.world, c.local(a.player))).toBeUndefined()

  must(await room.answer(economy.requestAcceptTrade(a.world, a.me, revision)))
  expect(economy.checkAcceptTrade(b.world, b.me, revision)).toEqual({ ok: true, completed: true })
  expect(economy.acceptTrade(b.world, b.me)).toMatchObject({ reason: 'core.not-authority' })
  must(await room.answer(economy.requestAcceptTrade(b.world, b.me, revision)))
  expect(play.countItems(b.world, b.me, 'ore')).toBe(2)
  const told = ['economy.trade-invited', 'economy.trade-completed']
  expect([a.heard, b.heard, c.heard]).toEqual([told, told, []])
  expect([b, c].map((guest) => wasSent(guest, 'a-hallmark'))).toEqual([true, false])
})

test('an acceptance that crosses a change of the offer on the wire is refused', async () => {
  const { room, a, b } = createRoom()
  const ore = firstStack(room.server, a.player)
  must(economy.openTrade(room.server, a.player, b.player))
  must(economy.offerStack(room.server, a.player, ore))
  room.run(4 * DT)
  const changed: number[] = []
  play.on(b.world, economy.TradeChanged, ({ player }) => changed.push(player))
  const answer = economy.requestAcceptTrade(b.world, b.me, economy.getTrade(b.world, b.me)!.revision)
  must(economy.offerStack(room.server, a.player, ore, 1))
  must(economy.acceptTrade(room.server, a.player))
  expect(await room.answer(answer)).toMatchObject({ reason: 'economy.offer-changed' })
  expect(changed).toContain(b.me)
})

test('a client checks, queues, follows and cancels its own crafts, which no other sees', async () => {
  const { room, a, b } = createRoom()
  const changed: number[] = []
  play.on(a.world, economy.CraftsChanged, ({ crafter }) => changed.push(crafter))
  expect([a, b].map(({ world, me }) => economy.checkCraft(world, me, 'sword').ok)).toEqual([true, false])
  const { id } = must(await room.answer(economy.requestCraft(a.world, a.me, 'sword')))
  const [running] = economy.getCrafts(a.world, a.me)
  expect([running.id, running.state, changed]).toEqual([id, 'running', [a.me]])
  expect(play.countItems(a.world, running.materials, 'ore')).toBe(3)
  expect(economy.getCrafts(b.world, b.local(a.player))).toEqual([])
  must(economy.checkCancelCraft(a.world, a.me))
  must(await room.answer(economy.requestCancelCraft(a.world, a.me)))
  expect(play.countItems(a.world, a.me, 'ore')).toBe(5)

  must(await room.answer(economy.requestCraft(a.world, a.me, 'sword')))
  room.run(1)
  expect([play.countItems(a.world, a.me, 'sword'), a.heard, b.heard]).toEqual([1, ['economy.craft-finished'], []])
  expect(wasSent(b, 'a-hallmark')).toBe(false)
})
