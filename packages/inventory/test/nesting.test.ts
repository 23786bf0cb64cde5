import { cloneEntity, destroy, detach, dryRun, getPlayer, runExchange, step } from '@bitplay/core'
import { interact } from '@bitplay/interaction'
import { entityExists, getAllEntities, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as inv from '../src/index.ts'
import { addSurvivor, createSurvivalGame, give, must } from './survival.ts'
import { addChest, listed, reasonOf } from './world.ts'

/** A survivor with a pack, in which is a pouch with 5 ore. It carries 2 in all. */
function createHiker() {
  const world = createSurvivalGame()
  const hiker = addSurvivor(world)
  const pack = give(world, hiker, 'pack')
  const pouch = give(world, pack.contents, 'pouch')
  const ore = give(world, pouch.contents, 'ore', 5)
  return { world, hiker, pack, pouch, ore }
}

describe('what is in a container', () => {
  it('weighs and counts for all above it, also after a change or a rollback', () => {
    const { world, hiker, pack, pouch } = createHiker()
    const read = () =>
      [hiker, pack.contents].map((who) => [inv.getCarriedWeight(world, who), inv.countItems(world, who, 'ore')])
    expect(read()).toEqual([
      [2, 5],
      [1, 5],
    ])
    expect(dryRun(world, () => (give(world, pouch.contents, 'ore', 5), read()))).toEqual([
      [2.5, 10],
      [1.5, 10],
    ])
    expect(read()).toEqual([
      [2, 5],
      [1, 5],
    ])
  })

  it('goes with its item, under the same entity', () => {
    const { world, hiker, pack } = createHiker()
    const chest = addChest(world)
    must(inv.transferItem(world, hiker, chest, 'pack'))
    expect(inv.getStacks(world, chest)).toMatchObject([{ id: pack.id, contents: pack.contents }])
    expect(inv.getHolder(world, pack.contents)).toBe(chest)
    expect([hiker, chest].map((who) => inv.countItems(world, who, 'ore'))).toEqual([0, 5])
  })

  it('lies in a pickup, and comes back with it only if that is not too heavy', () => {
    const { world, hiker, pack } = createHiker()
    const { pickup } = must(inv.dropStack(world, hiker, pack.id))
    expect(inv.getHolder(world, pack.contents)).toBe(pickup)
    const weakling = addSurvivor(world, { id: 'b', maxWeight: 1.9 })
    expect(reasonOf(interact(world, weakling, pickup))).toBe('inventory.too-heavy')
    must(interact(world, hiker, pickup))
    expect(inv.countItems(world, hiker, 'ore')).toBe(5)
  })

  it('is found by its stack id, to be dropped or equipped', () => {
    const { world, hiker, pack, ore } = createHiker()
    must(inv.equipItem(world, hiker, give(world, pack.contents, 'rifle').id))
    must(inv.dropStack(world, hiker, ore.id))
    expect(inv.countItems(world, pack.contents, 'ore') + inv.countItems(world, pack.contents, 'rifle')).toBe(0)
  })

  it("is copied with its holder, and is the copy's own", () => {
    const { world, hiker, pack } = createHiker()
    const [copy] = cloneEntity(world, hiker)
    must(inv.removeItem(world, copy, 'ore', 2))
    expect([hiker, copy].map((who) => inv.countItems(world, who, 'ore'))).toEqual([5, 3])
    expect(inv.getStacks(world, copy)[0].id).not.toBe(pack.id)
  })

  it.each(['destroyed', 'removed', 'stripped of its inventory'])('goes when its holder is %s', (how) => {
    const { world, hiker, pack, pouch } = createHiker()
    if (how === 'stripped of its inventory') detach(world, hiker, inv.inventoryOf(world).Inventory)
    else (how === 'destroyed' ? destroy : removeEntity)(world, hiker)
    step(world, 0)
    expect([pack, pouch].map(({ contents }) => entityExists(world, contents))).toEqual([false, false])
  })

  it('goes when a rollback would return it to a holder that is gone', () => {
    const { world, hiker, pack } = createHiker()
    const chest = addChest(world)
    dryRun(world, () => [inv.moveStack(world, hiker, pack.id, chest), removeEntity(world, hiker)])
    expect(entityExists(world, pack.contents)).toBe(false)
  })

  it('leaves no entity behind when its making is taken back', () => {
    const { world, hiker } = createHiker()
    const before = getAllEntities(world)
    dryRun(world, () => give(world, hiker, 'pouch'))
    expect(getAllEntities(world)).toEqual(before)
  })
})

describe('a container cannot go', () => {
  it('into itself, nor into one that it holds, by any call', () => {
    const { world, hiker, pack, pouch, ore } = createHiker()
    const results = [
      inv.moveStack(world, hiker, pack.id, pack.contents),
      inv.moveStack(world, hiker, pack.id, pouch.contents),
      inv.transferItem(world, hiker, pouch.contents, 'pack'),
      inv.takeWhatFits(world, hiker, pouch.contents),
      inv.placeStack(world, hiker, pack.id, pouch.contents, { slot: 1 }),
      inv.swapStacks(world, hiker, pack.id, pouch.contents, ore.id),
      inv.swapStacks(world, pouch.contents, ore.id, hiker, pack.id),
    ]
    expect(new Set(results.map(reasonOf))).toEqual(new Set(['inventory.inside-itself']))
    must(inv.removeStack(world, hiker, ore.id))
    expect(reasonOf(inv.moveAllStacks(world, hiker, pouch.contents))).toBe('inventory.inside-itself')
    expect([listed(world, hiker), listed(world, pack.contents)]).toEqual([['0: 1 pack'], ['0: 1 pouch']])
  })

  it('deeper than eight', () => {
    const world = createSurvivalGame()
    const chest = addChest(world)
    const pouches = [give(world, chest, 'pouch')]
    while (pouches.length < 8) pouches.push(give(world, pouches.at(-1)!.contents, 'pouch'))
    expect(reasonOf(inv.giveItem(world, pouches[7].contents, 'pouch'))).toBe('inventory.too-deep')
    const other = give(world, chest, 'pouch')
    expect(reasonOf(inv.moveStack(world, chest, pouches[0].id, other.contents))).toBe('inventory.too-deep')
    expect(reasonOf(inv.moveStack(world, chest, pouches[1].id, other.contents))).toBe('ok')
  })
})

describe('limits', () => {
  it('hold for every ancestor', () => {
    const { world, hiker, pouch } = createHiker()
    give(world, pouch.contents, 'rifle')
    must(inv.removeItem(world, hiker, 'ore', 5))
    expect(reasonOf(inv.giveItem(world, pouch.contents, 'rifle'))).toBe('inventory.too-heavy')
    give(world, hiker, 'rifle')
    expect(inv.giveItem(world, pouch.contents, 'ore', 10, { partial: true })).toMatchObject({ given: 5 })
  })

  it('look at the net change, so the full-laden can repack', () => {
    const { world, hiker, pack, pouch } = createHiker()
    const rifles = [give(world, hiker, 'rifle'), give(world, hiker, 'rifle')]
    must(inv.moveStack(world, hiker, rifles[0].id, pouch.contents))
    expect(reasonOf(inv.moveStack(world, hiker, rifles[1].id, pack.contents))).toBe('inventory.too-heavy')
    must(inv.swapStacks(world, hiker, rifles[1].id, pouch.contents, rifles[0].id))
    must(inv.takeWhatFits(world, pouch.contents, hiker))
    expect(inv.getCarriedWeight(world, hiker)).toBe(10)
  })

  it('include what a container accepts, which can still be sorted', () => {
    const { world, hiker } = createHiker()
    const { contents } = give(world, hiker, 'keyring')
    expect(reasonOf(inv.giveItem(world, contents, 'ore'))).toBe('inventory.no-room')
    give(world, contents, 'key.cellar', 1, { slot: 2 })
    must(inv.sortInventory(world, contents))
    must(inv.resizeInventory(world, contents, { slots: 5 }))
    expect(listed(world, contents)).toEqual(['0: 1 key.cellar'])
    expect(inv.getInventory(world, contents)).toMatchObject({ accepts: {}, acceptsOnly: ['key'] })
  })

  it('keep a holder from being resized below what its containers hold', () => {
    const { world, hiker } = createHiker()
    expect(reasonOf(inv.resizeInventory(world, hiker, { maxWeight: 1.5 }))).toBe('inventory.too-heavy')
  })
})

describe('spending', () => {
  it("takes the holder's own first, and then looks inside", () => {
    const { world, hiker, pouch } = createHiker()
    give(world, hiker, 'ore', 2)
    must(runExchange(world, hiker, { conditions: [inv.hasItem('ore', 7)], costs: [inv.itemCost('ore', 3)] }))
    expect([listed(world, hiker), listed(world, pouch.contents)]).toEqual([['0: 1 pack'], ['0: 4 ore']])
  })

  it('never takes a container that is not empty', () => {
    const { world, hiker, pouch, ore } = createHiker()
    expect(reasonOf(runExchange(world, hiker, { costs: [inv.itemCost('pouch')] }))).toBe('inventory.missing-items')
    expect(reasonOf(inv.removeItem(world, hiker, 'pack'))).toBe('inventory.missing-items')
    expect(reasonOf(inv.removeStack(world, hiker, pouch.id))).toBe('inventory.not-empty')
    must(inv.removeStack(world, hiker, ore.id))
    must(inv.removeItem(world, hiker, 'pouch'))
    expect(entityExists(world, pouch.contents)).toBe(false)
  })

  it('gives a container back when a later cost is refused', () => {
    const { world, hiker } = createHiker()
    const { contents } = give(world, hiker, 'keyring')
    runExchange(world, hiker, { costs: [inv.itemCost('keyring'), inv.itemCost('gold')] })
    expect(inv.getStacks(world, hiker)[1].contents).toBe(contents)
  })
})

it('has the rights of its outermost holder', async () => {
  const { world, hiker, pack, pouch, ore } = createHiker()
  const stranger = addSurvivor(world, { id: 'b' })
  const players = [hiker, stranger].map((character) => getPlayer(world, character))
  const rights = () =>
    players.map((player) => [
      inv.maySeeInventory(world, player, pouch.contents),
      inv.checkInventoryAccess(world, player, pouch.contents).ok,
    ])
  expect(rights()).toEqual([
    [true, true],
    [false, false],
  ])
  expect(reasonOf(await inv.requestTakeWhatFits(world, players[1], pouch.contents))).toBe('inventory.no-access')
  must(inv.moveStack(world, hiker, pack.id, stranger))
  expect(rights()).toEqual([
    [false, false],
    [true, true],
  ])
  expect(await inv.requestTakeWhatFits(world, players[1], pouch.contents)).toEqual({
    ok: true,
    moved: ore.count,
    left: 0,
  })
})

it.each([
  [{ holds: { slots: 2 }, maxStack: 2 }, 'does not stack, but maxStack is 2'],
  [{ holds: {} }, 'defineItem: holds: slots must be'],
  [{ size: [1.5, 1] }, 'size must be'],
  [{ data: { f: () => 0 } }, 'data must be'],
])('defineItem throws for %j', (options, cause) => {
  expect(() => inv.defineItem(createSurvivalGame(), 'box', options as never)).toThrow(cause)
})

it('may be defined with no weight limit in so many words', () => {
  const world = createSurvivalGame()
  inv.defineItem(world, 'box', { holds: { slots: 2, maxWeight: Infinity } })
  expect(inv.getInventory(world, give(world, addChest(world), 'box').contents)?.maxWeight).toBe(Infinity)
})

it("is not reached in a player's closed stash by way of its character, though the player wears the equipment", async () => {
  const { world, hiker } = createHiker()
  const player = getPlayer(world, hiker)
  detach(world, hiker, inv.inventoryOf(world).Equipment)
  inv.addEquipment(world, inv.addInventory(world, player, { slots: 2 }), { slots: { back: ['pack'] } })
  const [worn, stashed] = [give(world, player, 'pack'), give(world, player, 'pack')]
  const keys = [worn, stashed].map(({ contents }) => give(world, contents, 'key.cellar'))
  must(inv.equipItem(world, player, worn.id))
  inv.addInventoryAccess(world, { mayChange: (_, holder) => (holder === player ? false : undefined) })
  const results = await Promise.all(keys.map(({ id }) => inv.requestMoveStack(world, player, hiker, id, hiker)))
  expect(results.map(reasonOf)).toEqual(['ok', 'inventory.no-stack'])
})

it('keeps what a request splits off in it, as the action does', async () => {
  const { world, hiker, pouch, ore } = createHiker()
  const player = getPlayer(world, hiker)
  must(await inv.requestSplitStack(world, player, player, ore.id, 2))
  expect(listed(world, pouch.contents)).toEqual(['0: 3 ore', '1: 2 ore'])
})

it.each([removeEntity, destroy])('gives an item an empty container when its own goes by %o', (remove) => {
  const { world, hiker, pack } = createHiker()
  remove(world, pack.contents)
  step(world, 0)
  const { contents } = inv.getStacks(world, hiker)[0]
  expect([inv.getHolder(world, contents!), inv.getStacks(world, contents!)]).toEqual([hiker, []])
  expect(inv.countItems(world, hiker, 'ore')).toBe(0)
})
