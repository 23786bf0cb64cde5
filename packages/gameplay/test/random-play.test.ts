import { isDeepStrictEqual } from 'node:util'
import { addEntity, createWorld, entityExists, getAllEntities, query, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as play from '../src/index.ts'
import { snapshot } from './snapshot.ts'

const ITEMS = ['gold', 'ore', 'armour.vest']
const TEAMS = ['team.red', 'team.blue', 'team.neutral', '']
const BAD_NUMBERS = [-5, 0, 1.5, NaN, Infinity, '3', 2 ** 53]

/** A few players and a chest in one small room, and a ledger of the items that should exist. */
class Game {
  world = createWorld()
  ledger = Object.fromEntries(ITEMS.map((item) => [item, 0]))
  lives = new Map()
  faults = []
  joined = 0
  /** Every id that was ever in use, so that actions also meet removed and reused ones. */
  ids = [0]

  constructor() {
    const { world } = this
    this.parts = play.installGameplay(world, {
      core: { seed: 1, debug: true },
      combat: { friendlyFire: 0.5 },
      respawn: { delay: 1, autoRespawn: true, autoRespawnDelay: 2 },
      deathBags: { lifetime: 0 },
    })
    play.defineItem(world, 'gold', { maxStack: 10, weight: 0.1 })
    play.defineItem(world, 'ore', { maxStack: 3, weight: 1 })
    play.defineItem(world, 'armour.vest', { weight: 2, stats: { armour: 3, 'resist.damage.fire': 0.5 } })
    play.addStart(world, addEntity(world), { position: [0, 0, 0] })
    this.ids.push(play.addInventory(world, addEntity(world), { slots: 3, maxWeight: 4 }))
    play.on(world, play.Died, ({ victim }) => this.changeLife(victim, 'dead'))
    play.on(world, play.Revived, ({ target }) => this.changeLife(target, 'alive'))
    play.on(world, play.BagDropped, ({ bag }) => this.ids.push(bag))
    for (const team of TEAMS.slice(0, 3)) this.join(team)
  }

  join(team) {
    const { world } = this
    const { player, character } = play.createPlayer(world, { id: `p${this.joined++}`, team, slots: 4 })
    play.addHealth(world, character, { max: 100, shield: 20, regen: 2 })
    play.addEquipment(world, character, { slots: { torso: ['armour'] } })
    play.setPosition(world, character, [this.joined % 4, 0, 0])
    for (const item of ITEMS) this.book(item, play.giveItem(world, player, item, item === 'gold' ? 7 : 1).given)
    this.lives.set(character, 'alive')
    this.ids.push(player, character)
  }

  changeLife(eid, life) {
    if (this.lives.get(eid) === life) this.faults.push(`${eid} became ${life} twice`)
    this.lives.set(eid, life)
  }

  book(item, count) {
    this.ledger[item] += count
  }

  /** What this very entity carries, wears or, as a pickup, is. */
  itemsOn(eid) {
    const { world } = this
    const { Inventory, Equipment, Pickup } = this.parts.inventory
    const items = play.has(world, eid, Inventory) ? play.getStacks(world, eid) : []
    if (play.has(world, eid, Equipment))
      items.push(...play.getEquipment(world, eid).map(({ item }) => ({ item, count: 1 })))
    if (play.has(world, eid, Pickup)) items.push({ item: play.read(world, eid, Pickup).item, count: Pickup.left[eid] })
    return items
  }

  remove(eid) {
    if (!entityExists(this.world, eid)) return
    for (const { item, count } of this.itemsOn(eid)) this.book(item, -count)
    removeEntity(this.world, eid)
  }

  /** Runs an action between its check and a look at what a refusal left. */
  act(action, check, ...args) {
    const before = snapshot(this.world)
    const promised = check?.(this.world, ...args)
    if (snapshot(this.world) !== before) this.faults.push(`the check of ${action.name} changed the world`)
    const result = action(this.world, ...args)
    if (!result.ok && snapshot(this.world) !== before) this.faults.push(`${action.name} refused, but changed the world`)
    for (const key in promised) {
      if (!isDeepStrictEqual(promised[key], result[key]))
        this.faults.push(`${action.name}: ${key} is ${result[key]}, not ${promised[key]}`)
    }
    return result
  }

  audit() {
    const { world } = this
    const found = Object.fromEntries(ITEMS.map((item) => [item, 0]))
    for (const { item, count } of getAllEntities(world).flatMap((eid) => this.itemsOn(eid))) found[item] += count
    const outOfBounds = Array.from(query(world, [this.parts.combat.Health])).filter((eid) => {
      const [health, shield] = [play.getHealth(world, eid), play.getShield(world, eid)]
      return !(health >= 0 && health <= 100 && shield >= 0 && shield <= 20 && health > 0 === play.isAlive(world, eid))
    })
    return { items: found, outOfBounds, faults: this.faults }
  }
}

const OPERATIONS = {
  give(game, { a, item, count, flag }) {
    const result = game.act(play.giveItem, play.checkGiveItem, a, item, count, { partial: flag })
    if (result.ok) game.book(item, result.given)
  },
  take(game, { a, item, count }) {
    if (game.act(play.removeItem, play.checkRemoveItem, a, item, count).ok) game.book(item, -count)
  },
  forge(game, { a }) {
    const exchange = { costs: [play.itemCost('gold', 2), play.healthCost(30)], rewards: [play.itemReward('ore', 2)] }
    if (!game.act(play.runExchange, play.checkExchange, a, exchange).ok) return
    game.book('gold', -2)
    game.book('ore', 2)
  },
  transfer: (game, { a, b, item, count }) => game.act(play.transferItem, play.checkTransferItem, a, b, item, count),
  move: (game, { a, b, stack, count, flag }) =>
    game.act(play.moveStack, play.checkMoveStack, a, stack, b, { count, partial: flag }),
  drop: (game, { a, stack }) => game.act(play.dropStack, play.checkDropStack, a, stack),
  equip: (game, { a, stack }) => game.act(play.equipItem, play.checkEquipItem, a, stack),
  unequip: (game, { a }) => game.act(play.unequipItem, play.checkUnequipItem, a, 'torso'),
  loot: (game, { a, b }) => game.act(play.takeAll, play.checkTakeAll, a, b),
  use: (game, { a, latest }) => game.act(play.interact, play.checkInteract, a, latest),
  hit: (game, { a, hit }) => game.act(play.applyDamage, play.checkDamage, a, hit),
  queueHit: (game, { a, hit }) => game.act(play.queueDamage, undefined, a, hit),
  blast: (game, { hit, count, flag }) =>
    game.act(flag ? play.applyBlast : play.queueBlast, undefined, { ...hit, position: [1, 0, 0], radius: count }),
  poison: (game, { a, b, count }) =>
    game.act(play.applyEffect, play.checkEffect, a, { effect: 'poison', duration: count, damage: 30, source: b }),
  heal: (game, { a, hit }) => game.act(play.heal, play.checkHeal, a, hit.amount),
  kill: (game, { a }) => game.act(play.kill, undefined, a),
  revive: (game, { a, count }) => game.act(play.revive, play.checkRevive, a, { health: count }),
  changeTeam: (game, { a, team }) => game.act(play.setTeam, play.checkSetTeam, a, team),
  takeBack(game, { a, b, hit }) {
    const killAndLoot = (world) =>
      play.transact(world, () => {
        play.kill(world, a)
        play.applyDamage(world, b, hit)
        for (const bag of game.ids) play.takeAll(world, b, bag)
        return play.refuse('test.no', 'No.')
      })
    game.act(killAndLoot)
  },
  join: (game, { team }) => game.join(team),
  remove: (game, { a }) => game.remove(a),
  step: (game, { pick }) => play.step(game.world, pick / 40),
}

const moves = fc.record({
  name: fc.constantFrom(...Object.keys(OPERATIONS)),
  a: fc.nat(99),
  b: fc.nat(99),
  pick: fc.nat(99),
  item: fc.constantFrom(...ITEMS),
  team: fc.constantFrom(...TEAMS),
  count: fc.oneof({ weight: 4, arbitrary: fc.integer({ min: 1, max: 6 }) }, fc.constantFrom(...BAD_NUMBERS)),
  flag: fc.boolean(),
})

function argumentsFor(game, move) {
  const [a, b] = [move.a, move.b].map((index) => game.ids[index % game.ids.length])
  const stacks = play.getStacks(game.world, a)
  const amount = typeof move.count === 'number' ? move.count * 25 : move.count
  const hit = { amount, source: b, type: move.flag ? 'damage.fire' : '' }
  return { ...move, a, b, hit, latest: game.ids.at(-1), stack: stacks[move.pick % stacks.length]?.id ?? move.pick }
}

test('in random play items are conserved, health stays in bounds, refusals change nothing and checks agree', () => {
  fc.assert(
    fc.property(fc.array(moves, { minLength: 60, maxLength: 60 }), (sequence) => {
      const game = new Game()
      for (const move of sequence) {
        OPERATIONS[move.name](game, argumentsFor(game, move))
        expect(game.audit()).toEqual({ items: game.ledger, outOfBounds: [], faults: [] })
      }
    }),
    { seed: 3, numRuns: 60, endOnFailure: true },
  )
})
