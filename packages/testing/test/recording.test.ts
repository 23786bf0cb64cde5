import { readFileSync } from 'node:fs'
import * as play from '@bitplay/gameplay'
import { hashWorld, saveWorld } from '@bitplay/save'
import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createNetwork, record, replay } from '../src/index.ts'
import { encodeRecording } from '../src/recording/format.ts'
import { applyPatch, makePatch, measurePatch } from '../src/recording/patch.ts'
import { buildShop, Dig, Give, Note, playShop } from './game.ts'

const STORED = new Uint8Array(readFileSync(new URL('fixtures/format-1.rec', import.meta.url)))

function recordShop(playIt = playShop, fault = '', options = {}) {
  const shop = buildShop({ seed: 1 }, fault)
  const recorder = record(shop.world, options)
  playIt(shop)
  return { ...shop, bytes: recorder.stop() }
}

/** With another seed, and other entity ids. */
function freshShop(fault = '') {
  const shop = buildShop({ seed: 2 }, fault)
  for (let i = 0; i < 5; i++) addEntity(shop.world)
  return shop
}

/** The outcome of a replay, and whether that ends as the recorded world did. */
function replayed({ world, bytes }, fresh = freshShop()) {
  return { ...replay(fresh.world, bytes), isSame: hashWorld(fresh.world) === hashWorld(world) }
}

const SAME = { ok: true, errors: [], isSame: true }

describe('a replay', () => {
  it.each([1, 4, Infinity])('ends as the game did, with a check every %s steps', (checkEvery) => {
    expect(replayed(recordShop(playShop, '', { checkEvery }))).toMatchObject({ ...SAME, steps: 11, hostChanges: 4 })
  })

  it('of the stored recording of format 1 goes on working', () => {
    const { world, Purse, well } = freshShop()
    expect(replay(world, STORED)).toEqual({ ok: true, steps: 11, hostChanges: 4, errors: [] })
    expect([Purse.coins[well], play.getPlayers(world).length]).toEqual([100, 1])
  })

  it('carries the values that JSON would change', () => {
    const recorded = recordShop(({ world, join }) => {
      const ada = join('ada')
      for (const size of [-0, Infinity, -Infinity])
        void play.request(world, ada, Note, { size, extra: { number: '1' } })
    })
    expect(replayed(recorded)).toMatchObject({ ...SAME, hostChanges: 1 })
  })

  it('makes the requests of systems and listeners once, and tells listeners of a local refusal', () => {
    function withBot(shop) {
      const dig = () => void play.request(shop.world, play.findPlayer(shop.world, 'ada'), Dig)
      play.addSystem(shop.world, dig)
      play.on(shop.world, play.RequestFailed, dig)
      return shop
    }
    const recorded = recordShop((shop) => {
      const ada = withBot(shop).join('ada')
      void play.request(shop.world, ada, Give)
      play.step(shop.world, 1)
    })
    expect(replayed(recorded, withBot(freshShop()))).toMatchObject({ ...SAME, hostChanges: 1 })
  })

  it("makes a client's requests again", () => {
    const recorded = recordShop(({ world, join }) => {
      const client = buildShop({ authority: false })
      const network = createNetwork({ latency: 0.05, jitter: 0.05 })
      network.connect(world, join('ada'), client.world)
      for (let i = 0; i < 5; i++) {
        network.run(0.5)
        void play.request(client.world, play.getLocalPlayer(client.world), Give, { to: client.well })
      }
    })
    expect(recorded.Purse.coins[recorded.well]).toBe(14)
    expect(replayed(recorded)).toMatchObject({ ...SAME, hostChanges: 1 })
  })

  it.each([
    ['an unannounced write', ({ Purse, well }) => Purse.coins[well]++],
    ['a random draw', ({ world }) => play.random(world)],
    ['a request in a batch', ({ world }, ada) => play.batch(world, () => void play.request(world, ada, Dig))],
  ])('takes the state after %s between steps', (_, change) => {
    const recorded = recordShop((shop) => {
      const ada = shop.join('ada')
      play.step(shop.world, 1)
      change(shop, ada)
      play.step(shop.world, 1)
    })
    expect(replayed(recorded)).toMatchObject({ ...SAME, hostChanges: 2 })
  })

  it("sees a move in the host's own columns, and a hit that waits in a queue", () => {
    function build() {
      const [world, Position] = [createWorld(), { x: [], y: [], z: [] }]
      play.installGameplay(world, { core: { positions: play.columnPositions(Position) } })
      return { world, Position }
    }
    const { world, Position } = build()
    const { character } = play.createPlayer(world, { id: 'ada' })
    play.setPosition(world, character, [0, 0, 0])
    const recorder = record(world)
    for (const change of [
      () => {},
      () => (Position.x[character] = 5),
      () => play.queueDamage(world, character, { amount: 10 }),
    ]) {
      change()
      play.step(world, 1)
    }
    expect(replayed({ world, bytes: recorder.stop() }, build())).toMatchObject({ ...SAME, hostChanges: 2 })
  })

  it('names the step, the request, the entity and the field where it goes its own way', () => {
    const { world } = freshShop('random')
    expect(replay(world, recordShop(playShop, 'random').bytes)).toMatchObject({
      reason: 'replay.diverged',
      step: 5,
      entity: play.findPlayer(world, 'ada'),
      component: 'shop.purse',
      field: 'gems',
      message: expect.stringMatching(
        /at step 5, with shop.dig of "ada". For player "ada", shop.purse.gems is \d+ in the replay/,
      ),
    })
  })

  it('stops where it is told to, and minds no state that the game has gained', () => {
    const { world, Board } = freshShop()
    play.createResource(world, 'shop.later', { since: play.u8(3) })
    const seen = []
    expect(replay(world, STORED, { steps: 3, afterStep: (step) => seen.push(step) })).toMatchObject({ steps: 3 })
    expect([seen, play.readResource(world, Board).ticks]).toEqual([[1, 2, 3], 3])
  })

  it('lists what the game throws, and goes on', () => {
    const { bytes } = recordShop(({ world, join }) => {
      const ada = join('ada')
      for (let i = 0; i < 2; i++) play.request(world, ada, Dig).catch(() => {})
      play.step(world, 1)
    }, 'throw')
    expect(replay(freshShop('throw').world, bytes)).toMatchObject({
      steps: 1,
      errors: [{ message: 'The spade broke' }],
    })
  })

  it('ends where the host made a state that cannot be saved, which does not stop the game', () => {
    const { bytes } = recordShop(({ world, well }) => {
      const { Transform } = play.coreOf(world)
      play.setPosition(world, well, [0, 0, 0])
      play.step(world, 1)
      Transform.x[well] = NaN
      play.step(world, 1)
    })
    const message = expect.stringMatching(/after step 1.*transform.*NaN/)
    expect(replay(freshShop().world, bytes)).toMatchObject({ reason: 'replay.incomplete', message })
  })
})

describe('a refusal', () => {
  const withByte = (at, value) => STORED.with(at, value)
  const body = STORED.subarray(15, -4)

  it.each([
    ['core.bad-argument', 'text'],
    ['replay.empty', new Uint8Array(0)],
    ['replay.foreign', saveWorld(freshShop().world)],
    ['replay.foreign', new TextEncoder().encode(new TextDecoder().decode(STORED))],
    ['replay.newer', withByte(9, 2)],
    ['replay.cut-off', STORED.subarray(0, 12)],
    ['replay.cut-off', STORED.subarray(0, -1)],
    ['replay.damaged', withByte(500, STORED[500] ^ 1)],
    ['replay.damaged', Uint8Array.of(...STORED, 10)],
    ['replay.damaged', encodeRecording(new Uint8Array(0))],
    ['replay.damaged', encodeRecording(Uint8Array.of(...body, 99))],
    ['replay.damaged', encodeRecording(Uint8Array.of(0, 3, 0, 0, 9))],
  ])('with %s leaves the world as it was', (reason, bytes) => {
    const { world } = freshShop()
    const before = hashWorld(world)
    expect([replay(world, bytes).reason, hashWorld(world)]).toEqual([reason, before])
  })

  it('names what another game lacks', () => {
    const world = createWorld()
    play.installCore(world)
    expect(replay(world, STORED)).toMatchObject({
      reason: 'replay.mismatch',
      message: expect.stringContaining('shop.'),
    })
    const Wave = play.defineRequest('shop.wave', {})
    const { bytes } = recordShop((shop) => {
      play.registerRequest(shop.world, Wave, () => play.OK)
      void play.request(shop.world, shop.join('ada'), Wave)
    })
    expect(replay(freshShop().world, bytes).message).toContain('"shop.wave"')
    expect(replay(buildShop({ authority: false }).world, STORED).reason).toBe('core.not-authority')
  })

  it('is all that a changed byte under a mended checksum can cause', () => {
    const change = fc.tuple(fc.nat(body.length - 1), fc.nat(255))
    const answers = fc
      .sample(change, { seed: 1, numRuns: 300 })
      .map(([at, value]) => replay(freshShop().world, encodeRecording(body.with(at, value))).reason)
    expect(answers).toEqual(expect.arrayContaining(['replay.damaged', 'replay.mismatch', 'replay.diverged']))
  })

  it('to record is thrown on a client and inside a step', () => {
    expect(() => record(buildShop({ authority: false }).world)).toThrow('client')
    const { world } = freshShop()
    play.addSystem(world, () => record(world))
    expect(() => play.step(world, 1)).toThrow('between steps')
  })
})

it('a patch gives the new bytes, and is small for a small change anywhere', () => {
  const base = Uint8Array.from(fc.sample(fc.noBias(fc.nat(255)), { seed: 1, numRuns: 2000 }))
  fc.assert(
    fc.property(fc.nat(2000), fc.nat(100), fc.uint8Array({ maxLength: 20 }), (at, gone, added) => {
      const bytes = Uint8Array.from([...base].toSpliced(at, gone, ...added))
      const patch = makePatch(base, bytes)
      expect([applyPatch(base, patch), measurePatch(base.length, patch)]).toEqual([bytes, bytes.length])
      expect(patch.length).toBeLessThan(80)
    }),
    { seed: 1 },
  )
})
