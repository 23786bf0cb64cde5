import * as play from '@bitplay/gameplay'
import type { Action, Move } from '../move.ts'

const holder = (m: Move) => m.having(m.game.parts.inventory.Inventory)

/** An action on a stack that a living player carries. */
export function withStack(
  act: (m: Move, who: number, stack: play.Stack) => ReturnType<Action>,
  fits?: (stack: play.Stack) => boolean,
): Action {
  return (m) => {
    const who = m.player()
    const stack = m.stackOf(who, fits)
    return stack && act(m, who, stack)
  }
}

/** Inventories, equipment, bags and exchanges. */
export const ITEM_ACTIONS: Record<string, Action> = {
  giveItem(m) {
    const item = m.item()
    const traits = m.chance(0.2) ? { quality: m.int(1, 2) } : undefined
    const result = play.giveItem(m.world, holder(m), item, m.count(4), { partial: m.chance(0.7), traits })
    if (result.ok) m.game.books.enter(item, result.given)
    return result
  },
  removeItem: withStack((m, who, { item, count }) => {
    const removed = m.count(count)
    const result = play.removeItem(m.world, who, item, removed)
    if (result.ok) m.game.books.enter(item, -removed)
    return result
  }),
  forge(m) {
    const costs = [play.itemCost('gold', 2), play.healthCost(10), { type: 'food', amount: 5 }]
    const result = play.runExchange(m.world, m.player(), {
      conditions: [{ type: 'awake' }],
      costs: costs.slice(0, m.int(1, 3)),
      rewards: [{ type: 'cheer' }, play.itemReward('vest')],
    })
    if (!result.ok) return result
    m.game.books.enter('gold', -2)
    m.game.books.enter('vest', 1)
    return result
  },
  transferItem: withStack((m, who, { item, count }) =>
    play.transferItem(m.world, who, holder(m), item, m.count(count)),
  ),
  moveStack: withStack((m, who, { id }) => play.moveStack(m.world, who, id, holder(m), { partial: m.chance(0.5) })),
  splitStack: withStack(
    (m, who, { id, count }) => play.splitStack(m.world, who, id, m.count(count - 1)),
    ({ count }) => count > 1,
  ),
  mergeStacks: withStack((m, who, { id, item }) => {
    // Two stacks of one item that are not full are rare by chance.
    if (m.chance(0.5)) play.splitStack(m.world, who, id, 1)
    const into = m.stackOf(who, (other) => other.item === item && other.id !== id)
    return into && play.mergeStacks(m.world, who, id, who, into.id, { partial: true })
  }),
  swapStacks: withStack((m, who, { id }) => {
    const to = holder(m)
    const other = m.stackOf(to)
    return other && play.swapStacks(m.world, who, id, to, other.id)
  }),
  moveAllStacks: (m) =>
    play.moveAllStacks(m.world, m.player(), holder(m), ({ slot }) => m.game.meddle('keep', slot !== 4)),
  placeStack: withStack((m, who, { id }) => {
    const slot = m.orBad(m.chance(0.15) ? 'torso' : m.int(0, 5))
    return play.placeStack(m.world, who, id, m.chance(0.5) ? who : holder(m), { slot, rotated: m.chance(0.3) })
  }),
  stow(m) {
    const packsOf = (who: number) =>
      [...play.getStacks(m.world, who), ...play.getEquipment(m.world, who)].filter(({ contents }) => contents)
    const who = m.among(m.all(m.game.parts.inventory.Inventory).filter((eid) => packsOf(eid).length > 0))
    const [pack, stack] = [m.pick(packsOf(who)), m.stackOf(who, ({ contents }) => !contents)]
    return pack && stack && play.moveStack(m.world, who, stack.id, pack.contents!, { partial: true })
  },
  setStackTraits: withStack((m, who, { id }) =>
    play.setStackTraits(m.world, who, id, m.orBad({ quality: m.int(1, 2) })),
  ),
  removeStack: withStack((m, who, { id, item, count }) => {
    const removed = m.count(count)
    const result = play.removeStack(m.world, who, id, removed)
    if (result.ok) m.game.books.enter(item, -removed)
    return result
  }),
  sortInventory: (m) => play.sortInventory(m.world, holder(m)),
  resizeInventory: (m) => play.resizeInventory(m.world, m.player(), { slots: m.orBad(m.int(5, 12)) }),
  dropStack: withStack((m, who, { id }) => play.dropStack(m.world, who, id, { mode: m.pick(['touch', 'interact']) })),
  equipItem: withStack(
    (m, who, { id }) => play.equipItem(m.world, who, id),
    ({ item }) => ['vest', 'rod', 'pack'].includes(item),
  ),
  dropEquipped(m) {
    const who = m.player()
    const worn = m.pick(play.getEquipment(m.world, who))
    return worn && play.dropStack(m.world, who, m.orBad(worn.id))
  },
  unequipItem(m) {
    const who = m.player()
    return play.getEquipment(m.world, who).length > 0 ? play.unequipItem(m.world, who, m.orBad('torso')) : undefined
  },
  takeAll(m) {
    const bags = m.all(m.game.parts.deathBags.DeathBag)
    return bags.length > 0 ? play.takeAll(m.world, m.player(), m.among(bags)) : undefined
  },
}
