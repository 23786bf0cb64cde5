import * as core from '@bitplay/core'
import { allOf, anyOf, checkExchange, not, OK, registerRequest, request, runExchange } from '@bitplay/core'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { newWorld, NO, refusal } from './helpers.ts'

const coins = core.definePart<{ count: number }>('gold')
const gold = (count: number) => ({ type: 'gold', count })

function setUp(options?: core.CoreOptions) {
  const world = newWorld(options)
  const Purse = core.createComponent(world, 'game.purse', { gold: core.i32(10) })
  const player = core.attach(world, core.addPlayer(world, addEntity(world), { id: 'a' }), Purse)
  const add = (who: number, count: number) => core.write(world, who, Purse, { gold: Purse.gold[who] + count })
  core.defineCondition(world, coins, (who, { count }) => Purse.gold[who] >= count)
  core.defineCost(world, coins, (who, { count }) => Purse.gold[who] >= count && add(who, -count))
  core.defineReward(world, coins, (who, { count }) => (count > 100 ? NO : add(who, count)))
  return { world, player, add, left: () => Purse.gold[player] }
}

describe('exchanges', () => {
  test.each<[string, core.Exchange, object, number]>([
    ['all goes through', { conditions: [gold(10)], costs: [gold(6)], rewards: [gold(1)] }, OK, 5],
    ['a condition fails', { conditions: [gold(11)], costs: [gold(1)] }, refusal('core.condition-failed'), 10],
    ['two costs are too much together', { costs: [gold(6), gold(6)] }, refusal('core.cannot-pay'), 10],
    ['a reward refuses', { costs: [gold(6)], rewards: [gold(1), gold(101)] }, NO, 10],
    ['a type is unknown', { costs: [gold(6), { type: 'mana' }] }, refusal('core.unknown-type'), 10],
    ['conditions combine', { conditions: [allOf(gold(1), anyOf(gold(11), not(gold(12))))] }, OK, 10],
    ['none of any holds', { conditions: [anyOf(gold(11), not(gold(1)))] }, refusal('core.condition-failed'), 10],
    [
      'not meets an unknown type',
      { conditions: [not(anyOf(gold(11), { type: 'x' }))] },
      refusal('core.unknown-type'),
      10,
    ],
    ['a key is misspelt', { cost: [gold(1)] } as never, refusal('core.bad-argument'), 10],
    ['a count is NaN', { costs: [gold(NaN)] }, refusal('core.bad-argument'), 10],
  ])('the check, on any machine, agrees with the action when %s', (_, exchange, result, after) => {
    const { world, player, left } = setUp()
    const client = setUp({ authority: false })
    expect(checkExchange(world, player, exchange)).toMatchObject(result)
    expect(checkExchange(client.world, player, exchange)).toMatchObject(result)
    expect(runExchange(client.world, player, exchange)).toMatchObject(refusal('core.not-authority'))
    expect(left()).toBe(10)
    expect(client.left()).toBe(10)
    expect(runExchange(world, player, exchange)).toMatchObject(result)
    expect(left()).toBe(after)
  })

  test.each([undefined, 1, 'yes', { ok: false }, Promise.resolve(true)])(
    '%o is no answer, even under not',
    (answer) => {
      const { world, player } = setUp()
      core.defineCondition(world, 'odd', () => answer as never)
      const result = runExchange(world, player, { conditions: [not({ type: 'odd' })] })
      expect(result).toMatchObject(refusal('core.bad-answer'))
    },
  )

  test('a maker gives plain parts, and refuses settings that a save could not hold', () => {
    expect(coins({ count: 2 })).toStrictEqual(gold(2))
    expect(core.definePart('game.night')()).toStrictEqual({ type: 'game.night' })
    for (const settings of [{ count: NaN }, { type: 'mana' }, 2, null])
      expect(() => coins(settings as never)).toThrow('gold: the settings must be')
    expect(() => core.definePart('two words')).toThrow('definePart: the type must be a tag')
    expect(() => core.defineCost(newWorld(), gold as never, () => true)).toThrow('defineCost: the type must be a tag')
  })

  test('every handler is told the target, however deep its condition lies', () => {
    const { world, player } = setUp()
    const shop = addEntity(world)
    const look = core.definePart('game.look')
    const told: number[] = []
    for (const define of [core.defineCondition, core.defineCost, core.defineReward])
      define(world, look, (_who, _part, target) => told.push(target) > 0)
    const conditions = [look(), allOf(look()), anyOf(look()), not(not(look()))]
    runExchange(world, player, { conditions, costs: [look()], rewards: [look()] }, shop)
    expect(told).toEqual(Array(6).fill(shop))
  })

  test('a missing entity or target is refused', () => {
    const { world, player } = setUp()
    expect(runExchange(world, 99, {})).toMatchObject(refusal('core.no-entity'))
    expect(runExchange(world, player, {}, 99)).toMatchObject(refusal('core.no-entity'))
  })

  test('a reward that throws costs nothing, and its type can be removed but not defined twice', () => {
    const { world, player, left } = setUp()
    const remove = core.defineReward(world, 'curse', () => {
      throw new Error('cursed')
    })
    const run = () => runExchange(world, player, { costs: [gold(1)], rewards: [{ type: 'curse' }] })
    expect(run).toThrow('cursed')
    expect(left()).toBe(10)
    expect(() => core.defineReward(world, 'curse', () => {})).toThrow('already')
    remove()
    expect(run()).toMatchObject(refusal('core.unknown-type'))
  })
})

describe('requests', () => {
  const Beg = core.defineRequest('game.beg', { count: core.u8(1, { max: 5 }) })

  function setUpBegging(options?: core.CoreOptions) {
    const game = setUp(options)
    const beg = (player: number, { count }: { count: number }) => {
      game.add(player, count)
      return OK
    }
    return { ...game, remove: registerRequest(game.world, Beg, beg, { inPlay: true }) }
  }

  test('on the authority the handler runs at once, with the defaults', async () => {
    const { world, player, left } = setUpBegging()
    const answer = request(world, player, Beg)
    expect(left()).toBe(11)
    expect(await answer).toEqual(OK)
  })

  test('the sender, the arguments and life are checked, and each refusal is announced', async () => {
    const { world, player, left, remove } = setUpBegging()
    const reasons: string[] = []
    core.on(world, core.RequestFailed, ({ reason }) => reasons.push(reason))
    const character = core.addCharacter(world, addEntity(world))
    core.setCharacter(world, player, character)
    await request(world, character, Beg)
    for (const args of [{ count: 6 }, { more: 1 }, null]) await request(world, player, Beg, args as never)
    core.setInPlay(world, player, false)
    await request(world, player, Beg)
    remove()
    expect(await request(world, player, Beg)).toMatchObject(refusal('core.unknown-request'))
    const bad = 'core.bad-argument'
    expect(reasons).toEqual(['core.no-player', bad, bad, bad, 'core.out-of-play', 'core.unknown-request'])
    expect(left()).toBe(10)
  })

  const Haggle = core.defineRequest('game.haggle', {}, { answer: { price: core.u8(), seller: core.entity() } })

  test('a success holds only the fields of its answer, or without one all that the handler returned', async () => {
    const { world, player } = setUp()
    const result = { ok: true, price: 3, seller: player, lowest: 1 } as const
    for (const kind of [Haggle, Beg]) registerRequest(world, kind as typeof Haggle, () => result)
    expect(await request(world, player, Haggle)).toStrictEqual({ ok: true, price: 3, seller: player })
    expect(await request(world, player, Beg)).toStrictEqual(result)
  })

  test('an answer that does not fit its fields is taken back, and rejects', async () => {
    const { world, player, add, left } = setUp()
    registerRequest(world, Haggle, () => {
      add(player, 5)
      return { ok: true, price: 256, seller: 0 }
    })
    await expect(request(world, player, Haggle)).rejects.toThrow('game.haggle.price must be')
    expect(left()).toBe(10)
  })

  test.each([
    [{ ok: core.bool() }, 'named "ok"'],
    [{ wait: core.f64(Infinity) }, 'cannot allow Infinity'],
    [{ price: 3 }, 'must be a field'],
  ])('an answer that could not travel is refused when it is defined', (answer, message) => {
    expect(() => core.defineRequest('game.ask', {}, { answer: answer as never })).toThrow(message)
  })

  test('what a handler did before it refused is kept', async () => {
    const { world, player, add, left } = setUp()
    registerRequest(world, Beg, () => {
      add(player, -1)
      return core.refuse('game.fined', 'Begging is fined.')
    })
    expect(await request(world, player, Beg)).toMatchObject(refusal('game.fined'))
    expect(left()).toBe(9)
  })

  test('a client without a link is refused', async () => {
    const { world, player } = setUpBegging({ authority: false })
    expect(await request(world, player, Beg)).toMatchObject(refusal('core.not-authority'))
  })

  test.each([undefined, { ok: false }])('a handler that answers %o is taken back, and rejects', async (answer) => {
    const { world, player, add, left } = setUp()
    registerRequest(world, Beg, () => {
      add(player, 5)
      return answer as never
    })
    await expect(request(world, player, Beg)).rejects.toThrow('must return a result')
    expect(left()).toBe(10)
  })
})
