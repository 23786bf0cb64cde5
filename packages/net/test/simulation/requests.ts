import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import type { World } from 'bitecs'
import { anyRecipe } from '../../../save/test/simulation/actions/economy.ts'
import { anyAim, anyWeapon } from '../../../save/test/simulation/actions/weapons.ts'
import type { Move } from '../../../save/test/simulation/move.ts'
import { Eat } from '../../../save/test/simulation/own-state.ts'

/** What a client needs to ask for something: choices from its own picture, and a way to be near its target. */
interface Asker {
  readonly m: Move
  readonly world: World
  readonly me: number
  readonly walkUp: (target: number) => number
}

type RemoteRequest = (asker: Asker) => Promise<play.Result>

const anyStack = ({ m, me }: Asker) => m.stackOf(me)?.id ?? 1

/** The features' requests and the game's own, as a client makes them. */
export const REMOTE_REQUESTS: Record<string, RemoteRequest> = {
  interact: ({ m, world, me, walkUp }) =>
    play.requestInteract(world, me, walkUp(m.having(m.game.parts.interaction.Interactable))),
  moveStack: (asker) => {
    const { world, me, walkUp } = asker
    return play.requestMoveStack(world, me, me, anyStack(asker), walkUp(play.findByStableId(world, 'chest')))
  },
  placeStack: (asker) => {
    const { m, world, me } = asker
    const to = m.stackOf(me, ({ contents }) => contents !== undefined)?.contents ?? me
    return play.requestPlaceStack(world, me, me, anyStack(asker), to, { slot: m.int(0, 5) })
  },
  takeAll: ({ world, me, walkUp }) => play.requestTakeWhatFits(world, me, walkUp(play.findByStableId(world, 'chest'))),
  dropStack: (asker) => play.requestDropStack(asker.world, asker.me, anyStack(asker), { count: asker.m.count(2) }),
  sort: ({ m, world, me }) => play.requestSortInventory(world, me, m.chance(0.7) ? me : m.living()),
  respawn: ({ m, world, me }) => play.requestRespawn(world, me, { point: m.pick([undefined, 'camp']) }),
  craft: ({ m, world, me }) =>
    economy.getCrafts(world, me).length > 1
      ? economy.requestCancelCraft(world, me)
      : economy.requestCraft(world, me, anyRecipe(m)),
  trade: (asker) => {
    const { m, world, me, walkUp } = asker
    const trade = economy.getTrade(world, me)
    if (!trade)
      return economy.requestInviteToTrade(world, me, walkUp(economy.getTradeInvites(world, me)[0] ?? m.player()))
    if (m.chance(0.5)) return economy.requestOfferStack(world, me, anyStack(asker))
    return economy.requestAcceptTrade(world, me, trade.revision)
  },
  fire: ({ m, world, me }) => {
    if (!arms.getWeaponState(world, me) || m.chance(0.2)) return arms.requestWield(world, me, anyWeapon(m, me))
    if (m.chance(0.3)) return m.pick([arms.requestReload, arms.requestStopFiring])(world, me)
    return arms.requestStartFiring(world, me, anyAim(m, me))
  },
  eat: ({ m, world, me }) => play.request(world, me, Eat, { bites: m.count(5) }),
}
