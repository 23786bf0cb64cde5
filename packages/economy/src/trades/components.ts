import {
  bool,
  createComponent,
  createResource,
  data,
  deadline,
  detach,
  entity,
  u32,
  type Component,
  type Resource,
} from '@bitplay/core'
import { checked, handleOf, is, type Check, type Handle, type Members } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { ItemAmount } from '../holdings.ts'

/** What both traders see of an offered stack. `count` may be less than the stack has. */
export interface OfferedStack extends ItemAmount {
  /** The stack's id. */
  readonly id: number
  /** For an item that holds others: all of those. */
  readonly contents?: readonly OfferedStack[]
}

const COUNT = is.integer(1, 0xffffffff)

const OFFER: Check = is.listOf({
  expected: 'an offered stack',
  test: (stack) =>
    is.object.test(stack) &&
    is.positive.test(stack.id) &&
    is.tag.test(stack.item) &&
    COUNT.test(stack.count) &&
    is.object.test(stack.traits) &&
    (stack.contents === undefined || OFFER.test(stack.contents)),
})

/** One side of a trade, on its player. Offered items stay where they are until the end, so a cancel moves nothing. */
const TRADER = {
  partner: entity(),
  /** A copy, since the partner is not sent the inventory. */
  offer: checked(data<readonly OfferedStack[]>([]), OFFER),
  accepted: bool(),
  /** The same on both sides. */
  revision: u32(),
}

/** Counted for the whole world, so that an acceptance of one trade never fits the next. */
const REVISIONS = { last: u32() }

type InviteFields = { to: ReturnType<typeof entity>; expiresAt: ReturnType<typeof deadline> }

export interface TradeTables {
  readonly Trader: Component<typeof TRADER>
  readonly traders: Handle
  readonly trading: Members
  readonly Revisions: Resource<typeof REVISIONS>
  /** On the player who invites. */
  readonly Invite: Component<InviteFields>
  readonly invites: Handle
}

export function createTradeTables(world: World): TradeTables {
  const Trader: TradeTables['Trader'] = createComponent(world, 'economy.trader', TRADER, {
    replicate: (_world, eid, viewer) => viewer === eid || viewer === Trader.partner[eid],
    copy: false,
  })
  const fields = { to: entity(), expiresAt: deadline((_world, eid) => detach(world, eid, Invite)) }
  const Invite: TradeTables['Invite'] = createComponent(world, 'economy.invite', fields, {
    replicate: (_world, eid, viewer) => viewer === eid || viewer === Invite.to[eid],
    copy: false,
  })
  const Revisions = createResource(world, 'economy.revisions', REVISIONS)
  const traders = handleOf(world, Trader)
  return { Trader, traders, trading: traders.members(), Revisions, Invite, invites: handleOf(world, Invite) }
}
