import { data, defineEvent, emit, entity, oneOf, replicateEvent } from '@bitplay/core'
import { onReplaced } from '@bitplay/core/plugin'
import type { EconomyState } from '../state.ts'
import type { OfferedStack } from './components.ts'

const PAIR = { player: entity(), partner: entity() }
const STACKS = data<readonly OfferedStack[]>([])

/** `player` asked `partner` to trade. Both clients hear it too. */
export const TradeInvited = defineEvent('economy.trade-invited', PAIR)

/** A trade began. Both clients hear it too. */
export const TradeOpened = defineEvent('economy.trade-opened', PAIR)

/** The items changed hands. `player` accepted last, and `gave` and `got` are from its side. Both clients hear it too. */
export const TradeCompleted = defineEvent('economy.trade-completed', { ...PAIR, gave: STACKS, got: STACKS })

/** A trade ended, and nothing changed hands. Either player reads 0 if it is gone. Both clients hear it too. */
export const TradeCancelled = defineEvent('economy.trade-cancelled', {
  ...PAIR,
  /** With `'cancelled'`, `player` called it off. `'out-of-play'` is also a death, or a change of character. */
  cause: oneOf(['cancelled', 'too-far', 'out-of-play', 'left']),
})

/** That player's side of a trade began, changed or ended. A load raises it too, and so does a client for both sides. */
export const TradeChanged = defineEvent('economy.trade-changed', { player: entity() })

export function shareTradeEvents({ world, Trader }: EconomyState): void {
  const to = ({ player, partner }: { player: number; partner: number }, viewer: number): boolean =>
    viewer === player || viewer === partner
  for (const event of [TradeInvited, TradeOpened, TradeCompleted, TradeCancelled]) replicateEvent(world, event, { to })
  onReplaced(world, Trader, (player) => emit(world, TradeChanged, { player }))
}
