import * as play from '@bitplay/gameplay'
import { addDistanceRelevance } from '@bitplay/net'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { replay, simulate, SimulationFailure } from '../src/index.ts'
import { buildShop } from './game.ts'

const countCoins = ({ world, Purse, well }) =>
  [well, ...play.getPlayers(world)].reduce((sum, eid) => sum + Purse.coins[eid] - 10, 0)

const shop = (fault = '', options = {}) => ({
  build: (core) => buildShop(core, fault),
  join: (game, id) => game.join(id),
  invariants: { 'no coin is made': (game) => countCoins(game) === 0 },
  clientInvariants: {
    'secrets stay secret': ({ world, Secret }) =>
      play.getPlayers(world).every((eid) => eid === play.getLocalPlayer(world) || !play.has(world, eid, Secret)),
  },
  ...options,
})

async function failureOf(options) {
  const failure = await simulate(options).catch((error) => error)
  expect(failure).toBeInstanceOf(SimulationFailure)
  return failure
}

describe('a sound game', () => {
  it.each([0, 3])('passes with %i clients, and one seed plays it one way', async (clients) => {
    const report = await simulate(shop('', { clients }))
    expect(report.steps).toBe(300)
    for (const name of ['shop.give', 'shop.dig', 'shop.note']) expect(report.answers[name].ok).toBeGreaterThan(2)
    expect(report.loads).toBeGreaterThan(5)
    expect(Math.min(report.connections, report.views) > 10).toBe(clients > 0)
    expect(await simulate(shop('', { clients }))).toEqual(report)
    expect(await simulate(shop('', { clients, seed: 2 }))).not.toEqual(report)
  })

  it("takes the host's actions, and its choice of arguments", async () => {
    const { answers } = await simulate(
      shop('', {
        steps: 100,
        actions: {
          leave: ({ world }, dice) =>
            dice.chance(0.05) ? play.removePlayer(world, dice.pick(play.getPlayers(world))) : undefined,
        },
        invariants: {},
        args: { 'shop.give': ({ well }) => ({ to: well }), 'shop.dig': () => undefined },
      }),
    )
    expect(Object.keys(answers).toSorted()).toEqual(['leave', 'shop.give', 'shop.note'])
    expect(answers['shop.give']).not.toHaveProperty(['shop.self'])
  })

  it('may be made of the built-in features, with relevance and entities of a client alone', async () => {
    function build(core) {
      const world = createWorld()
      play.installGameplay(world, { core })
      play.defineItem(world, 'coin', { maxStack: 10 })
      play.setStableId(world, play.addStart(world, addEntity(world), { position: [0, 0, 0] }), 'start')
      play.setStableId(world, play.addPickup(world, addEntity(world), { position: [1, 0, 0], item: 'coin' }), 'coin')
      if (core.authority) addDistanceRelevance(world, { radius: 5 })
      else addEntity(world)
      return { world }
    }
    function join({ world }, id) {
      const { player } = play.createPlayer(world, { id })
      play.setPosition(world, player, [0, 0, 1])
      play.giveItem(world, player, 'coin', 25)
    }
    const wander = ({ world }, dice) =>
      play.setPosition(world, dice.pick(play.getPlayers(world)), [dice.real(0, 7), 0, 0])
    const { answers } = await simulate({ build, join, actions: { wander }, clients: 3, steps: 500 })
    const succeeded = Object.keys(answers).filter((name) => name.startsWith('inventory.') && answers[name].ok)
    expect(succeeded.length).toBeGreaterThan(2)
  })

  it.each([0, 2])('finds arguments that work for what can be predicted, with %i clients', async (clients) => {
    const Note = play.defineRequest('game.note', { page: play.u8() })
    let handled = 0
    function build(core) {
      const world = createWorld()
      play.installGameplay(world, { core })
      play.defineItem(world, 'coin', { maxStack: 10 })
      play.defineItem(world, 'hat')
      play.registerRequest(world, Note, () => {
        if (world === first || !core.authority) handled++
        return play.refuse('game.no', 'No.')
      })
      first ??= world
      return { world }
    }
    let first
    function join({ world }, id) {
      const { player, character } = play.createPlayer(world, { id })
      play.addEquipment(world, character, { slots: { head: ['hat'] } })
      play.setPosition(world, player, [0, 0, 1])
      play.giveItem(world, player, 'coin', 45)
      play.giveItem(world, player, 'hat', 5)
    }
    const { answers } = await simulate({ build, join, clients, steps: clients ? 300 : 500 })
    const names = ['move', 'swap', 'split', 'equip', 'drop']
    expect(names.filter((name) => answers[`inventory.${name}`].ok > 2)).toEqual(names)
    // One that cannot be predicted may do what no rollback takes back, so it is never tried out.
    expect(handled).toBeLessThanOrEqual(Object.values(answers['game.note']).reduce((a, b) => a + b))
  })
})

describe('a planted fault', () => {
  it.each([
    ['double', /on the server: the invariant "no coin is made" is broken/, /(p\d) asks shop.give \{ to: player "\1"/],
    ['secret', /client p\d: the invariant "secrets stay secret" is broken/, /connects/],
    ['unannounced', /shop.purse.gems went from 0 to \d+ without edit\(\) or write\(\)/, /asks shop.dig/],
    ['random', /shop.purse.gems is \d+ .* Math.random was called in shop.dig of "p\d"/, /asks shop.dig/],
    ['closure', /shop.purse.gems is \d+ .* outside its declarations/, /asks shop.dig/],
    ['throw', /The spade broke/, /asks shop.dig/],
  ])('is found, named and shrunk: %s', async (fault, named, move) => {
    const failure = await failureOf(shop(fault))
    expect(failure.fault).toMatch(named)
    expect(failure.message).toMatch(move)
    expect(failure.moves.filter((line) => line.includes('asks')).length).toBeLessThanOrEqual(
      fault === 'closure' ? 4 : 2,
    )
    expect(failure.moves.length).toBeLessThan(12)
  })

  it('is found without an invariant where a client holds rows outside their audience', async () => {
    const { fault } = await failureOf(shop('audience', { clientInvariants: {} }))
    expect(fault).toMatch(/client p\d: in shop.secret of player "p\d", which is outside its audience/)
  })

  it('comes as a recording that leads to it', async () => {
    const { recording } = await failureOf(shop('double', { clients: 0 }))
    const game = buildShop({}, 'double')
    expect(replay(game.world, recording)).toMatchObject({ ok: true, hostChanges: 0 })
    expect(countCoins(game)).toBeGreaterThan(0)
    expect(replay(buildShop({}).world, recording)).toMatchObject({ reason: 'replay.diverged', field: 'coins' })
  })
})

it.each([
  ['build must be', { build: undefined }],
  ['must return { world }', { build: (core) => buildShop(core).world }],
  ["as core's options", { build: () => buildShop({}) }],
  ['join made no player', { join: () => {} }],
  ['"shop.steal", which is no request', { args: { 'shop.steal': () => ({}) } }],
  ['must not be async', { invariants: { slow: async () => true } }],
])('a mistake in the options is named: %s', async (message, options) => {
  await expect(simulate(shop('', options))).rejects.toThrow(message)
})
