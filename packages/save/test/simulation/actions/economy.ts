import { exists } from '@bitplay/core/plugin'
import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import { PRODUCTS } from '../economy.ts'
import type { Action, Move } from '../move.ts'

export const anyRecipe = (m: Move) => m.orBad(m.pick(Object.keys(PRODUCTS)))

/** A controller, or a bad entity. The books would not hear of the materials that go with a death bag that crafts. */
function withCrafter(act: (m: Move, who: number) => ReturnType<Action>): Action {
  return (m) => {
    const who = m.player()
    if (exists(m.world, who) && !play.has(m.world, who, m.game.parts.core.Controller)) return undefined
    if (m.chance(0.5)) m.walkUp(who, play.findByStableId(m.world, 'shop'))
    return act(m, who)
  }
}

function withPair(act: (m: Move, a: number, b: number) => ReturnType<Action>): Action {
  return (m) => {
    const free = play.getPlayers(m.world).filter((who) => play.isAlive(m.world, who) && !economy.getTrade(m.world, who))
    if (free.length < 2) return undefined
    const a = m.among(free)
    const b = m.pick(economy.getTradeInvites(m.world, a)) ?? m.among(free.filter((who) => who !== a))
    m.walkUp(a, b)
    return act(m, a, b)
  }
}

const openTrade = withPair((m, a, b) => economy.openTrade(m.world, a, b))

/** It opens one if there is none, since few would last until the next move of this kind. */
function withTrade(act: (m: Move, who: number, partner: number) => ReturnType<Action>): Action {
  return (m) => {
    const traders = () => play.getPlayers(m.world).filter((player) => economy.getTrade(m.world, player))
    if (traders().length === 0) void openTrade(m)
    const who = m.pick(traders())
    return who === undefined ? undefined : act(m, who, economy.getTrade(m.world, who)!.theirs.player)
  }
}

function offer(m: Move, who: number): play.Result {
  return economy.offerStack(m.world, who, m.stackOf(who)?.id ?? 1, m.pick([undefined, 1]))
}

/** Loot, crafts and trades. */
export const ECONOMY_ACTIONS: Record<string, Action> = {
  rollLoot: (m) => economy.rollLoot(m.world, m.orBad('hoard'), m.having(m.game.parts.inventory.Inventory)),
  craft: withCrafter((m, who) => economy.craft(m.world, who, anyRecipe(m))),
  cancelCraft: withCrafter((m, who) => {
    if (m.chance(0.5)) economy.craft(m.world, who, 'gamble')
    const craft = m.pick(economy.getCrafts(m.world, who))
    return craft && economy.cancelCraft(m.world, who, m.orBad(craft.id))
  }),
  collectCrafts: withCrafter((m, who) => {
    economy.craft(m.world, who, 'rite')
    play.writeResource(m.world, m.game.Omen, { good: true })
    const result = economy.collectCrafts(m.world, who)
    play.writeResource(m.world, m.game.Omen, { good: false })
    return result
  }),
  openTrade,
  offerStack: withTrade(offer),
  withdrawStack: withTrade((m, who) => {
    offer(m, who)
    const stack = m.pick(economy.getTrade(m.world, who)!.mine.offer)
    return stack && economy.withdrawStack(m.world, who, m.orBad(stack.id))
  }),
  acceptTrade: withTrade((m, who, partner) => {
    for (const side of [who, partner]) if (m.chance(0.6)) offer(m, side)
    const { revision } = economy.getTrade(m.world, who)!
    if (m.chance(0.7)) economy.acceptTrade(m.world, partner)
    return economy.acceptTrade(m.world, who, m.orBad(revision))
  }),
  cancelTrade: withTrade((m, who) => economy.cancelTrade(m.world, who)),
}

/** What players ask of the economy. */
export const ECONOMY_REQUESTS: Record<string, Action> = {
  requestCraft: withCrafter((m, who) => economy.requestCraft(m.world, who, anyRecipe(m))),
  requestInviteToTrade: withPair((m, a, b) => economy.requestInviteToTrade(m.world, a, b)),
}
